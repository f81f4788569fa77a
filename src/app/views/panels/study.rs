//! What stands in for a study until it is there.

use egui::Ui;

use crate::app::derived::Study;
use crate::app::model::Navigation;
use crate::app::views::context::ViewContext;
use crate::app::views::widgets::{self, hint};

/// The open page's study. Without one, it shows why not; with an outdated one, it fades the rest of `ui`.
pub fn or_else_ui<'a>(ui: &mut Ui, cx: &mut ViewContext<'a>) -> Option<&'a Study> {
    let derived = cx.derived;
    if let Some(cause) = derived.obstacle() {
        widgets::warning(ui, cause);
        return None;
    }
    match derived.studies.study() {
        None => hint(ui, "Working…"),
        Some(Err(cause)) => {
            widgets::warning(ui, cause);
            if ui.button("Try again").clicked() {
                cx.act(Navigation::Retry);
            }
        }
        Some(Ok(study)) => {
            widgets::fade_unless(ui, derived.studies.is_study_current());
            return Some(study);
        }
    }
    None
}
