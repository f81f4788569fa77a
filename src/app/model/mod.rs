//! The first layer of the window: what the user has made, where it is saved, and what they are looking at.

mod board_edit;
mod change;
mod documents;
mod earlier;
mod game_edit;
mod history;
mod left_off;
mod recovery;
mod review;
mod showing;
mod state;
mod tracing;
mod turn_edit;
mod whole;

pub use board_edit::BoardEdit;
pub use change::Change;
pub use documents::{Documents, Opened};
pub use earlier::{ComparedWith, Earlier};
pub use game_edit::GameEdit;
pub use history::UndoGroup;
pub use left_off::LeftOff;
pub use recovery::{Abandoned, Recovery};
pub use review::ReviewStep;
pub use showing::{
    CheapestLine, DesignPage, GamePage, Navigation, PlaytestRequest, Preview, ReceiptPage, Showing, Tint,
};
pub use state::{Mode, State};
pub use tracing::{Target, Tracing, TracingEdit};
pub use turn_edit::TurnEdit;
pub use whole::{Message, Model, TrainQuestion};
