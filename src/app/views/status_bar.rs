//! The bar along the bottom: the last message, what is under the pointer, and work that is going on.

use std::time::Duration;

use egui::{Label, RichText, Ui};

use super::context::ViewContext;
use super::tools::Tools;
use super::widgets::at_right;
use crate::app::action::Action;
use crate::app::job::{Activity, Status};
use crate::app::model::Message;

/// Work that ends sooner is never mentioned.
const PROGRESS_AFTER: Duration = Duration::from_millis(250);

pub fn ui(ui: &mut Ui, cx: &mut ViewContext, tools: &Tools, status: Status, recovery_trouble: Option<&String>) {
    let warning = |text: String| RichText::new(text).color(ui.visuals().error_fg_color);
    let photo_trouble = cx.derived.photos.under_board().and_then(|photo| photo.as_ref().err());
    let text = match (status.crash, &cx.model.message, recovery_trouble.or(photo_trouble)) {
        (Some(crash), ..) => warning(crash.to_string()),
        (_, Some(Message::Refused(cause)), _) => warning(cause.clone()),
        (_, Some(Message::Done(message)), _) => RichText::new(message),
        (_, None, Some(trouble)) => warning(trouble.clone()),
        _ if cx.model.tracing.is_some() => RichText::new(""),
        _ => RichText::new(tools.hint(cx)).weak(),
    };
    ui.horizontal(|ui| {
        at_right(ui, |ui| {
            match status.activity {
                Some(activity) => activity_ui(ui, cx, activity),
                None => _ = ui.weak(tools.place()),
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.add(Label::new(text).truncate()));
        });
    });
}

fn activity_ui(ui: &mut Ui, cx: &mut ViewContext, activity: &Activity) {
    ui.ctx().request_repaint_after(PROGRESS_AFTER);
    if activity.since.elapsed() < PROGRESS_AFTER {
        return;
    }
    if ui.button("Cancel").clicked() {
        cx.act(Action::CancelWork(activity.control.clone()));
    }
    ui.label(activity.control.progress().to_string());
}
