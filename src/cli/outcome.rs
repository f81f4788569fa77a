//! How a command ends.

/// Any bad input, as its message.
pub(super) type Failure = Box<dyn std::error::Error>;

/// How a command ended that had something to say.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Done,
    /// There is no plan, or `check` found errors.
    Negative,
    /// Some of the input was bad, and has been named.
    Partial,
}
