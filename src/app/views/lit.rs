//! The steps that the pointer is on, which the map and the side panel show each other.

use crate::drawing::Overlay;
use crate::grid::Edge;

#[derive(Default)]
pub struct Lit {
    pub on_map: Option<Edge>,
    pub from_panel: Vec<Edge>,
    /// The run and the building that the advice is showing.
    pub advice: Vec<Overlay>,
}
