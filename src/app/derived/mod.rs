//! The second layer of the window: what is worked out from the model, by jobs. It changes nothing in the model.

mod advice;
mod measured;
mod photos;
mod plans;
mod playtests;
mod previews;
mod setup;
mod shown;
mod studies;
mod whole;

pub use advice::{AdviceView, Offered};
pub use measured::MeasuredTable;
pub use photos::PhotoTexture;
pub use plans::{Answer, Standing};
pub use playtests::{Found, ReplayedRound, Tested};
pub use previews::{Previewed, line_question, plan_line};
pub use setup::Fit;
pub use shown::Shown;
pub use studies::{Details, Findings, Study};
pub use whole::Derived;
