//! The steps that the pointer is on, which the map and the side panel show each other.

use crate::drawing::Overlay;
use crate::grid::{Edge, Point};

#[derive(Default)]
pub struct Lit {
    pub on_map: Option<Edge>,
    pub from_panel: Vec<Edge>,
    /// The turn or the run that the My turn page is showing, and whatever else it marks.
    pub advice: Option<Overlay>,
    pub marks: Vec<Overlay>,
    /// The mileposts of the run that it follows.
    pub run: Vec<Point>,
}
