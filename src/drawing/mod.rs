//! The shapes of a board and of what is laid over it, for the screen and for files alike.
//!
//! An [`Atlas`] is a draft prepared for drawing, an [`Overlay`] is plain data to show on it, and a [`View`] says
//! where. The number of shapes is bounded by the view's pixels, not by the board.

mod atlas;
mod canvas;
mod chains;
mod crayon;
mod labels;
mod land;
mod layer;
mod legend;
mod lettering;
mod marks;
mod overlay;
mod palette;
mod rivers;
mod trade;
mod train;
mod view;
mod zone;

pub use atlas::{Atlas, Backdrop};
pub use canvas::{Align, Canvas, Shape, Stroke, Text, text_width};
pub use layer::{Raster, Region};
pub use lettering::Lettering;
pub use overlay::{HeatMap, Line, Overlay, Pin, Style};
pub use palette::{Ink, Palette};
pub use trade::Trade;
pub use view::View;
pub use zone::Zone;
