//! Numbers as the keys of maps.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bin_float::{BinFloat, OrderedBinFloat};

use crate::check::for_all;

fn hash(key: &OrderedBinFloat) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(key)
}

#[track_caller]
fn same_key(x: BinFloat, y: BinFloat) {
    let (x, y) = (OrderedBinFloat(x), OrderedBinFloat(y));
    assert_eq!((&x, hash(&x)), (&y, hash(&y)));
}

#[test]
fn precision_payload_and_the_sign_of_zero_make_no_other_key() {
    same_key(BinFloat::with_val(24, 0.5), BinFloat::with_val(200, 0.5));
    same_key(BinFloat::nan(24), -BinFloat::signaling_nan(5, 200));
    same_key(BinFloat::zero(24), -BinFloat::zero(200));
    same_key(BinFloat::infinity(24), BinFloat::infinity(200));
}

#[test]
fn keys_order_and_hash_by_value() {
    for_all(3000, |draw| {
        let context = draw.context();
        let (x, y) = (draw.operand(&context, 0), draw.operand(&context, 0));
        // The same value by way of a wide sum, which leaves zeros at its low end.
        let wide = x.float.with_precision(x.float.precision() + 700);
        same_key(x.float.clone(), wide + 1024 - 1024);

        let nans_last = x.number.is_nan().cmp(&y.number.is_nan());
        let order = x.number.compare(&y.number).unwrap_or(nans_last);
        let (x, y) = (OrderedBinFloat(x.float), OrderedBinFloat(y.float));
        assert_eq!(x.cmp(&y), order, "{x:?}, {y:?}");
        assert_eq!(
            [x == y, hash(&x) == hash(&y)],
            [order.is_eq(); 2],
            "{x:?}, {y:?}"
        );
    });
}
