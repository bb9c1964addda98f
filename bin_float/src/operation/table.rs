//! The one table of operations. The enum, the plain methods, readers, `eval`, `ulp`, `mine`, the
//! soak and the benchmarks all derive from it.

/// Calls the macro `$reader` with the table.
///
/// A line has the variant, the name, the [`Method`](crate::Method) and any options of `Entry`:
///
/// - `basic` operations give their method whole. They have no name in C or MPFR unless one is stated.
/// - `certified` functions give their plain method, which is derived, and their method in a context.
///   C and MPFR use their name, unless another is stated. Add new ones at the end.
/// - `pairs` give two results at once, each of which is also an operation by itself.
#[doc(hidden)]
#[macro_export]
macro_rules! operation_table {
    ($reader:ident) => {
        $reader! {
            basic {
                Add "add" Binary(|x, y, c| Ok(x.add_ctx(y, c))) mpfr("add");
                Sub "sub" Binary(|x, y, c| Ok(x.sub_ctx(y, c))) mpfr("sub");
                Mul "mul" Binary(|x, y, c| Ok(x.mul_ctx(y, c))) mpfr("mul");
                Div "div" Binary(|x, y, c| Ok(x.div_ctx(y, c))) mpfr("div");
                Sqrt "sqrt" Unary(|x, c| Ok(x.sqrt_ctx(c))) domain(Domain::Positive) c(&["sqrt"]) mpfr("sqrt");
                MulAdd "mul_add" Ternary(|x, y, z, c| Ok(x.mul_add_ctx(y, z, c))) aliases(&["mulAdd", "fma"]) c(&["fma"]) mpfr("fma");
                Rem "rem" Binary(|x, y, c| Ok(x.rem_ctx(y, c))) aliases(&["rem", "remainder"]) c(&["remainder"]) mpfr("remainder");
                Round "round" Unary(|x, c| Ok(x.round_ctx(c))) aliases(&["convert"]) mpfr("set");
                RoundToInt "round_to_int" Unary(|x, c| Ok(x.round_to_int_ctx(c))) aliases(&["roundToInt"]) c(&["nearbyint"]);
                RoundToIntExact "round_to_int_exact" Unary(|x, c| Ok(x.round_to_int_exact_ctx(c))) c(&["rint"]) mpfr("rint");
                ToI32 "to_i32" ToInteger(32, |x, c| widen(x.to_int_ctx::<i32>(c)));
                ToI32Exact "to_i32_exact" ToInteger(32, |x, c| widen(x.to_int_exact_ctx::<i32>(c)));
                ToI64 "to_i64" ToInteger(64, |x, c| widen(x.to_int_ctx::<i64>(c)));
                ToI64Exact "to_i64_exact" ToInteger(64, |x, c| widen(x.to_int_exact_ctx::<i64>(c)));
                ToU32 "to_u32" ToInteger(32, |x, c| widen(x.to_int_ctx::<u32>(c))) aliases(&["to_ui32"]);
                ToU32Exact "to_u32_exact" ToInteger(32, |x, c| widen(x.to_int_exact_ctx::<u32>(c)));
                ToU64 "to_u64" ToInteger(64, |x, c| widen(x.to_int_ctx::<u64>(c))) aliases(&["to_ui64"]);
                ToU64Exact "to_u64_exact" ToInteger(64, |x, c| widen(x.to_int_exact_ctx::<u64>(c)));
                EqQuiet "eq_quiet" Comparison(BinFloat::eq_quiet) aliases(&["eq"]) mpfr("equal_p");
                EqSignaling "eq_signaling" Comparison(BinFloat::eq_signaling) c(&["iseqsig"]);
                LtQuiet "lt_quiet" Comparison(BinFloat::lt_quiet) c(&["isless"]) mpfr("less_p");
                LtSignaling "lt_signaling" Comparison(BinFloat::lt_signaling) aliases(&["lt"]);
                LeQuiet "le_quiet" Comparison(BinFloat::le_quiet) c(&["islessequal"]) mpfr("lessequal_p");
                LeSignaling "le_signaling" Comparison(BinFloat::le_signaling) aliases(&["le"]);
                Fmod "fmod" Binary(|x, y, c| Ok(x.fmod_ctx(y, c))) c(&["fmod"]) mpfr("fmod");
                NextUp "next_up" Unary(|x, c| Ok(x.next_up_ctx(c))) c(&["nextup"]) mpfr("nextabove");
                NextDown "next_down" Unary(|x, c| Ok(x.next_down_ctx(c))) c(&["nextdown"]) mpfr("nextbelow");
                Ulp "ulp" Unary(|x, c| Ok(x.ulp_ctx(c)));
                Scaleb "scaleb" WithInteger(|x, n, c| Ok(x.scaleb_ctx(n, c))) aliases(&["ldexp", "scalbn"]) c(&["scalbn", "ldexp"]) mpfr("mul_2si");
                Logb "logb" Unary(|x, c| Ok(x.logb_ctx(c))) c(&["logb"]);
                Floor "floor" Unary(|x, c| integral(BinFloat::floor, x, c)) c(&["floor"]) mpfr("rint_floor");
                Ceil "ceil" Unary(|x, c| integral(BinFloat::ceil, x, c)) c(&["ceil"]) mpfr("rint_ceil");
                Trunc "trunc" Unary(|x, c| integral(BinFloat::trunc, x, c)) c(&["trunc"]) mpfr("rint_trunc");
                RoundTiesAway "round_ties_away" Unary(|x, c| integral(BinFloat::round, x, c)) c(&["round"]) mpfr("rint_round");
                Minimum "minimum" Binary(|x, y, c| Ok(x.minimum_ctx(y, c))) c(&["fminimum"]);
                Maximum "maximum" Binary(|x, y, c| Ok(x.maximum_ctx(y, c))) c(&["fmaximum"]);
                MinimumNumber "minimum_number" Binary(|x, y, c| Ok(x.minimum_number_ctx(y, c))) aliases(&["fmin"]) c(&["fmin", "fminimum_num"]) mpfr("min");
                MaximumNumber "maximum_number" Binary(|x, y, c| Ok(x.maximum_number_ctx(y, c))) aliases(&["fmax"]) c(&["fmax", "fmaximum_num"]) mpfr("max");
                MinimumMagnitude "minimum_magnitude" Binary(|x, y, c| Ok(x.minimum_magnitude_ctx(y, c))) c(&["fminimum_mag"]);
                MaximumMagnitude "maximum_magnitude" Binary(|x, y, c| Ok(x.maximum_magnitude_ctx(y, c))) c(&["fmaximum_mag"]);
                MinimumMagnitudeNumber "minimum_magnitude_number" Binary(|x, y, c| Ok(x.minimum_magnitude_number_ctx(y, c))) c(&["fminimum_mag_num"]);
                MaximumMagnitudeNumber "maximum_magnitude_number" Binary(|x, y, c| Ok(x.maximum_magnitude_number_ctx(y, c))) c(&["fmaximum_mag_num"]);
            }
            certified {
                Pown "pown" WithInteger(pow_int, pow_int_ctx) aliases(&["pow_int", "pow_si"]) mpfr("pow_si");
                Rootn "rootn" WithInteger(rootn, rootn_ctx) domain(Domain::Positive) mpfr("rootn_si");
                Pow "pow" Binary(pow, pow_ctx) domain(Domain::Positive);
                Hypot "hypot" Binary(hypot, hypot_ctx);
                Atan2 "atan2" Binary(atan2, atan2_ctx);
                Exp "exp" Unary(exp, exp_ctx);
                Exp2 "exp2" Unary(exp2, exp2_ctx);
                Exp10 "exp10" Unary(exp10, exp10_ctx);
                Expm1 "expm1" Unary(expm1, expm1_ctx) aliases(&["exp_m1"]);
                Ln "ln" Unary(ln, ln_ctx) domain(Domain::Positive) aliases(&["log"]) c(&["log"]) mpfr("log");
                Log2 "log2" Unary(log2, log2_ctx) domain(Domain::Positive);
                Log10 "log10" Unary(log10, log10_ctx) domain(Domain::Positive);
                Log1p "log1p" Unary(log1p, log1p_ctx) domain(Domain::AboveMinusOne) aliases(&["ln_1p", "logp1"]) c(&["log1p", "logp1"]);
                Cbrt "cbrt" Unary(cbrt, cbrt_ctx);
                Sin "sin" Unary(sin, sin_ctx);
                Cos "cos" Unary(cos, cos_ctx);
                Tan "tan" Unary(tan, tan_ctx);
                Sinpi "sinpi" Unary(sinpi, sinpi_ctx);
                Cospi "cospi" Unary(cospi, cospi_ctx);
                Tanpi "tanpi" Unary(tanpi, tanpi_ctx);
                Asin "asin" Unary(asin, asin_ctx) domain(Domain::Unit);
                Acos "acos" Unary(acos, acos_ctx) domain(Domain::Unit);
                Atan "atan" Unary(atan, atan_ctx);
                Sinh "sinh" Unary(sinh, sinh_ctx);
                Cosh "cosh" Unary(cosh, cosh_ctx);
                Tanh "tanh" Unary(tanh, tanh_ctx);
                Asinh "asinh" Unary(asinh, asinh_ctx);
                Acosh "acosh" Unary(acosh, acosh_ctx) domain(Domain::AboveOne);
                Atanh "atanh" Unary(atanh, atanh_ctx) domain(Domain::Unit);
                Exp2m1 "exp2m1" Unary(exp2m1, exp2m1_ctx);
                Exp10m1 "exp10m1" Unary(exp10m1, exp10m1_ctx);
                Log2p1 "log2p1" Unary(log2p1, log2p1_ctx) domain(Domain::AboveMinusOne);
                Log10p1 "log10p1" Unary(log10p1, log10p1_ctx) domain(Domain::AboveMinusOne);
                Rsqrt "rsqrt" Unary(rsqrt, rsqrt_ctx) domain(Domain::Positive) mpfr("rec_sqrt");
                Asinpi "asinpi" Unary(asinpi, asinpi_ctx) domain(Domain::Unit);
                Acospi "acospi" Unary(acospi, acospi_ctx) domain(Domain::Unit);
                Atanpi "atanpi" Unary(atanpi, atanpi_ctx);
                Compound "compound" WithInteger(compound, compound_ctx) domain(Domain::AboveMinusOne) c(&["compoundn"]) mpfr("compound_si");
                Powr "powr" Binary(powr, powr_ctx) domain(Domain::Positive);
                Atan2pi "atan2pi" Binary(atan2pi, atan2pi_ctx);
            }
            pairs {
                SinCos "sin_cos" [Sin, Cos] (sin_cos, sin_cos_ctx) c(&["sincos"]);
            }
        }
    };
}
