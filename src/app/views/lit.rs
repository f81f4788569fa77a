//! The steps that the pointer is on, which the map and the side panel show each other.

use crate::grid::Edge;

#[derive(Default)]
pub struct Lit {
    pub on_map: Option<Edge>,
    pub from_panel: Vec<Edge>,
}
