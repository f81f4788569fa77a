//! The third layer of the window: views, which read the model and what is derived from it, and return actions.
//!
//! A view starts no job and changes no result. It may keep what only it cares about, such as half-typed text, a drag
//! in the making, or where the camera is.

mod camera;
mod context;
mod dialogs;
mod imported;
mod link_form;
mod lit;
mod map;
mod menus;
mod overlay;
mod paint;
mod panels;
mod status_bar;
mod table;
mod theme;
mod tools;
mod tracer;
mod whole;
mod widgets;

pub use theme::{icon, install as install_theme};
pub use whole::{Inputs, Views};
