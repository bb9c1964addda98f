//! Values that are computed once for each size and shared between threads.
//!
//! Sizes are rounded up to one of a few in each doubling, so that nearby widths share a value.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicU32, Ordering};

use once_cell::race::OnceBox;

/// Each doubling of the width has this many sizes.
const SIZES_PER_OCTAVE: usize = 4;

const SLOTS: usize = 24 * SIZES_PER_OCTAVE;

/// Values of at least 8 limbs. Each is written once and kept for good, so a reader needs
/// no lock. Of threads that race to fill one, the first wins.
pub(super) struct Cache<T> {
    values: [OnceBox<T>; SLOTS],
    misses: [AtomicU32; SLOTS],
}

/// The first slot whose values have more than `count` limbs, and how many they have.
fn slot(count: usize) -> (usize, usize) {
    let octave = (count / SIZES_PER_OCTAVE).ilog2() as usize;
    let step = count >> octave;
    (
        (octave - 1) * SIZES_PER_OCTAVE + step - SIZES_PER_OCTAVE,
        (step + 1) << octave,
    )
}

impl<T> Cache<T> {
    pub(super) const fn new() -> Self {
        Self {
            values: [const { OnceBox::new() }; SLOTS],
            misses: [const { AtomicU32::new(0) }; SLOTS],
        }
    }

    /// A value of more than `count` limbs. `compute` is told how many to make.
    pub(super) fn get(&self, count: usize, compute: impl FnOnce(usize) -> T) -> &T {
        let (slot, size) = slot(count);
        self.find(slot)
            .unwrap_or_else(|| self.values[slot].get_or_init(|| Box::new(compute(size))))
    }

    /// [`get`](Self::get), for a value that is worth computing only once it has been
    /// missed `patience` times. One thread computes it while the others do without.
    pub(super) fn get_if_wanted(
        &self,
        count: usize,
        patience: u32,
        compute: impl FnOnce(usize) -> Option<T>,
    ) -> Option<&T> {
        let (slot, size) = slot(count);
        self.find(slot).or_else(|| {
            (self.misses[slot].fetch_add(1, Ordering::Relaxed) == patience).then_some(())?;
            let value = Box::new(compute(size)?);
            Some(self.values[slot].get_or_init(|| value))
        })
    }

    fn find(&self, slot: usize) -> Option<&T> {
        self.values[slot..].iter().find_map(OnceBox::get)
    }
}
