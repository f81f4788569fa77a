//! Small controls that several panels use.

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::{
    Button, Color32, CompletionPopup, DragValue, Key, RectAlign, Response, RichText, Sense, Suggestion, TextEdit, Ui,
    vec2,
};
use itertools::Itertools;

use super::context::ViewContext;
use crate::app::action::{Action, Export, Purpose};
use crate::export::{Format, Paper};
use crate::money::Money;
use crate::names;
use crate::report::{Report, Topic};

const MAX_SUGGESTIONS: usize = 8;
/// For a button that is pressed with a crayon in the other hand.
pub const LARGE_BUTTON: egui::Vec2 = vec2(150.0, 32.0);

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text.to_uppercase()).size(11.5).extra_letter_spacing(0.8).weak());
}

pub fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).size(13.0).weak()).wrap());
}

/// One line of a list, which wraps beside its dot.
pub fn bullet(ui: &mut Ui, text: impl Into<RichText>) {
    ui.horizontal_top(|ui| {
        let (area, _) = ui.allocate_exact_size(vec2(6.0, 17.0), Sense::hover());
        ui.painter().circle_filled(area.center(), 2.0, ui.visuals().weak_text_color());
        ui.add(egui::Label::new(text.into()).wrap());
    });
}

pub fn warning(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).color(ui.visuals().error_fg_color)).wrap());
}

/// The button that most users want next.
pub fn primary<'a>(text: impl Into<String>, cx: &ViewContext) -> Button<'a> {
    Button::new(RichText::new(text).color(cx.palette.paper)).fill(cx.palette.ink(crate::drawing::Ink::Plan))
}

/// A box that sets its contents off from the page.
pub fn boxed<R>(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = egui::Frame::new().fill(fill).corner_radius(6).inner_margin(egui::Margin::symmetric(9, 6));
    let filling = |ui: &mut Ui| {
        ui.set_min_width(ui.available_width());
        contents(ui)
    };
    frame.show(ui, filling).inner
}

/// A rounded label that a click removes. Returns whether it was clicked.
pub fn chip(ui: &mut Ui, text: &str) -> bool {
    let chip = Button::new(format!("{text}  ×")).fill(ui.visuals().selection.bg_fill).corner_radius(12);
    let name = format!("Remove {text}");
    ui.add(chip).accessible_name(&name).on_hover_text(name).clicked()
}

pub fn remove_button(ui: &mut Ui, what: &str) -> bool {
    let name = format!("Remove {what}");
    ui.add(Button::new("×").frame_when_inactive(false)).accessible_name(&name).on_hover_text(name).clicked()
}

pub fn swatch(ui: &mut Ui, color: Color32) {
    let (area, _) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover());
    ui.painter().circle_filled(area.center(), 6.0, color);
}

/// A row of choices of which one is on.
pub fn choice<T: PartialEq, S: ToString>(
    ui: &mut Ui,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, S)>,
) -> bool {
    let mut changed = false;
    for (choice, label) in choices {
        changed |= ui.selectable_value(value, choice, label.to_string()).changed();
    }
    changed
}

/// The contents of a menu of names, in the order of the alphabet. Returns the one that was clicked.
pub fn pick<S: AsRef<str>>(ui: &mut Ui, options: impl IntoIterator<Item = S>) -> Option<S> {
    let mut picked = None;
    egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
        for option in options.into_iter().sorted_by_cached_key(|option| names::fold(option.as_ref())) {
            if ui.button(option.as_ref()).clicked() {
                picked = Some(option);
            }
        }
    });
    picked
}

pub fn text(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> Response {
    ui.add(TextEdit::singleline(text).id_salt(name).hint_text(name).desired_width(width)).accessible_name(name)
}

/// A text field for a name that may be left out.
pub fn optional_text(ui: &mut Ui, label: &str, name: &mut Option<String>, width: f32) {
    let mut typed = name.clone().unwrap_or_default();
    if text(ui, label, &mut typed, width).changed() {
        *name = Some(typed).filter(|typed| !typed.is_empty());
    }
}

/// Fades the rest of `ui` while it shows figures for an earlier state. A quick answer comes before it is seen to fade.
pub fn fade_unless(ui: &mut Ui, is_current: bool) {
    const SECONDS: f32 = 0.25;
    let faded = ui.ctx().animate_bool_with_time(ui.make_persistent_id("faded"), !is_current, SECONDS);
    ui.multiply_opacity(1.0 - 0.6 * faded * faded);
}

pub fn was_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

pub fn number<N: egui::emath::Numeric>(ui: &mut Ui, name: &str, value: &mut N, range: RangeInclusive<N>) -> Response {
    ui.add(DragValue::new(value).range(range).clamp_existing_to_range(false).speed(0.08)).accessible_name(name)
}

pub fn money(ui: &mut Ui, name: &str, amount: &mut Money) -> Response {
    number(ui, name, &mut amount.0, 0..=Money::MAX_PRICE.0)
}

/// A field for cash, which takes sums such as "+19" and "8+19". Returns what they come to once it is left.
pub fn cash(ui: &mut Ui, name: &str, cash: Option<Money>) -> Option<Result<Money, String>> {
    let (id, shown) = (ui.make_persistent_id(name), cash.map(|cash| cash.0.to_string()).unwrap_or_default());
    let mut typed = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| shown.clone());
    let edit = TextEdit::singleline(&mut typed).id(id).font(egui::FontId::proportional(17.0)).desired_width(58.0);
    let field = ui.add(edit.align(egui::Align2::CENTER_CENTER)).accessible_name(name);
    let field = field.on_hover_text("Type an amount, or a change such as +19 or -4");
    if field.gained_focus() || field.clicked() && typed == shown {
        focus_and_select(&field);
    }
    if field.changed() {
        ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    }
    if field.has_focus() {
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    let is_given_up = typed.trim().is_empty() || ui.input(|input| input.key_pressed(Key::Escape));
    (typed != shown && !is_given_up).then(|| cash.unwrap_or_default().retyped(&typed))
}

/// A tick box, and while it is ticked whatever `edit` shows of the value.
pub fn optional<T>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<T>,
    usual: T,
    edit: impl FnOnce(&mut Ui, &str, &mut T) -> Response,
) {
    let mut is_on = value.is_some();
    if ui.checkbox(&mut is_on, name).changed() {
        *value = is_on.then_some(usual);
    }
    if let Some(value) = value {
        edit(ui, &format!("{name} amount"), value);
    }
}

/// A text field that offers the `options` in which some word starts with what is typed. Returns whether one was
/// taken or Enter was pressed.
pub fn type_ahead(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    width: f32,
    options: impl FnOnce() -> Vec<String>,
) -> (Response, bool) {
    let suggest = |query: &egui::CompletionQuery| {
        let typed = names::fold(query.text);
        let rank = |option: &String| {
            let folded = names::fold(option);
            let at = folded
                .match_indices(&typed)
                .map(|(at, _)| at)
                .find(|&at| !folded[..at].ends_with(char::is_alphanumeric))?;
            Some((at > 0, folded != typed))
        };
        let options = if typed.is_empty() { Vec::new() } else { options() };
        let ranked =
            options.into_iter().filter_map(|option| Some((rank(&option)?, option))).k_smallest(MAX_SUGGESTIONS);
        let options = ranked.map(|(_, option)| option).collect_vec();
        // With nothing left to complete, the list would only cover what is under it.
        if options == [query.text] { Vec::new() } else { options.into_iter().map(Suggestion::new).collect() }
    };
    let popup =
        CompletionPopup::new(ui.make_persistent_id(name)).word_boundary(|_| false).align(RectAlign::BOTTOM_START);
    // An open list uses up Enter, even if a letter typed in the same frame leaves it nothing to offer.
    let has_enter = ui.input(|input| input.key_pressed(Key::Enter));
    let output = popup.show(ui, TextEdit::singleline(text).hint_text(name).desired_width(width), suggest);
    let field = output.text_edit.response.response.accessible_name(name);
    let is_taken = output.accepted.is_some() || was_entered(ui, &field) || has_enter && field.changed();
    if let Some(accepted) = output.accepted {
        *text = accepted.insert;
    }
    (field, is_taken)
}

/// A list of names, edited as one line with commas between them.
pub fn name_list(ui: &mut Ui, name: &str, list: &mut Vec<String>, width: f32) -> Response {
    let split = |text: &str| text.split(',').map(names::tidy).filter(|name| !name.is_empty()).collect_vec();
    let id = ui.make_persistent_id(name);
    // What is typed stands for as long as it means the same, so that a comma is not tidied away under the cursor.
    let mut typed = ui
        .data(|data| data.get_temp::<String>(id))
        .filter(|typed| split(typed) == *list)
        .unwrap_or_else(|| list.join(", "));
    let field = text(ui, name, &mut typed, width);
    if field.changed() {
        *list = split(&typed);
        ui.data_mut(|data| data.insert_temp(id, typed));
    }
    field
}

/// A menu of the formats. `table` is the one in view, which goes first and is all that CSV holds. A report
/// that is not current cannot be exported.
pub fn export_menu(ui: &mut Ui, cx: &mut ViewContext, report: &Arc<Report>, table: Option<Topic>, is_current: bool) {
    export_menu_of(ui, cx, || report.clone(), table, is_current);
}

/// As [`export_menu`], for a report that is made only when it is asked for.
pub fn export_menu_of(
    ui: &mut Ui,
    cx: &mut ViewContext,
    report: impl Fn() -> Arc<Report>,
    table: Option<Topic>,
    is_current: bool,
) {
    ui.menu_button("Export", |ui| {
        if !is_current {
            ui.disable();
        }
        if ui.button("Copy as text").clicked() {
            cx.act(Action::Copy(report()));
        }
        ui.separator();
        formats_ui(
            ui,
            cx,
            |_| true,
            || match table {
                Some(table) => Report::clone(&report()).leading_with(table).into(),
                None => report(),
            },
        );
    });
}

/// A button for each of the formats that is `wanted`, and for PDF one for each paper.
pub fn formats_ui(ui: &mut Ui, cx: &mut ViewContext, wanted: fn(Format) -> bool, report: impl Fn() -> Arc<Report>) {
    for format in Format::ALL.iter().copied().filter(|&format| wanted(format)) {
        for &paper in if format == Format::Pdf { Paper::ALL } else { &[Paper::A4] } {
            let label = if format == Format::Pdf { format!("PDF on {paper}") } else { format.label() };
            if ui.button(label + "…").clicked() {
                cx.act(Action::Choose(Purpose::Export(Export { report: report(), format, paper })));
            }
        }
    }
}

/// A row whose contents stand at its right, the first furthest.
pub fn at_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), contents).inner
}

/// Puts the cursor in a text field with all of its text selected, so that typing replaces it.
pub fn focus_and_select(field: &Response) {
    use egui::text::{CCursor, CCursorRange};
    field.request_focus();
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(usize::MAX / 2))));
    state.store(&field.ctx, field.id);
}
