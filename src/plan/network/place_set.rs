//! Sets of a problem's places.

/// Places by their numbers, as the bits of one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct PlaceSet(u64);

impl PlaceSet {
    /// The most places that a set can hold.
    pub const CAPACITY: usize = u64::BITS as usize;

    pub fn of(place: usize) -> Self {
        Self(1 << place)
    }

    /// The places below `count`, which is at least 1.
    pub fn first(count: usize) -> Self {
        Self(u64::MAX >> (Self::CAPACITY - count))
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn holds(self, place: usize) -> bool {
        self.0 & 1 << place != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        set_bits(self.0)
    }
}

/// The positions of the ones in a word, the lowest first.
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}
