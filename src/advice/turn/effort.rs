//! How much work the adviser does. It is counted in work, so that every machine gives the same advice.

use crate::keywords::keywords;

keywords! {
    Effort { Quick = "quick", Normal = "normal", Deep = "deep" }
}

impl Effort {
    /// How many of the best rough orders are worked out exactly.
    pub(super) fn runs_laid_out(self) -> usize {
        match self {
            Self::Quick => 3,
            Self::Normal | Self::Deep => 8,
        }
    }

    /// How many hands from the deck a discard is judged by.
    pub(super) fn hands_sampled(self) -> usize {
        match self {
            Self::Quick => 8,
            Self::Normal | Self::Deep => 24,
        }
    }
}
