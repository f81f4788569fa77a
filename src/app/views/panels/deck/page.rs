//! The Deck page of Design mode.

use std::sync::Arc;

use egui::{Align2, Event, EventFilter, FontId, Id, Key, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use itertools::Itertools;

use super::balancing::Balancing;
use super::cursor::{self, Column, Cursor, Line};
use crate::app::action::{Action, Purpose};
use crate::app::model::BoardEdit;
use crate::app::views::context::ViewContext;
use crate::app::views::widgets::{self, hint};
use crate::board::Card;
use crate::drawing::Ink;
use crate::report::{self, Report};
use crate::{deck, names, words};

const LINE_HEIGHT: f32 = 22.0;
const NUMBER_WIDTH: f32 = 44.0;
const PAYOFF_WIDTH: f32 = 58.0;

/// While the grid has the focus, keys are typing and not shortcuts.
pub fn grid_id() -> Id {
    Id::unique("deck grid")
}

#[derive(Default)]
pub struct DeckPage {
    cursor: Cursor,
    has_had_focus: bool,
    balancing: Balancing,
}

fn cell_area(line: Rect, column: Column) -> Rect {
    let name_width = (line.width() - NUMBER_WIDTH - PAYOFF_WIDTH) / 2.0;
    let (left, width) = match column {
        Column::Load => (NUMBER_WIDTH, name_width),
        Column::City => (NUMBER_WIDTH + name_width, name_width),
        Column::Payoff => (NUMBER_WIDTH + 2.0 * name_width, PAYOFF_WIDTH),
    };
    Rect::from_min_size(line.min + vec2(left, 0.0), vec2(width, LINE_HEIGHT))
}

/// Numbers stand to the right. Returns where the text is.
fn write(ui: &Ui, cell: Rect, column: Column, text: &str, color: egui::Color32) -> Rect {
    let align = if column == Column::Payoff { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
    let at = align.pos_in_rect(&cell.shrink(6.0));
    ui.painter().with_clip_rect(cell).text(at, align, text, FontId::proportional(14.0), color)
}

impl DeckPage {
    /// The grid takes the keyboard again when the page is next shown.
    pub fn leave(&mut self) {
        self.has_had_focus = false;
    }

    /// What stays in view while the grid scrolls.
    pub fn head_ui(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let (draft, card) = (&cx.state.draft, self.cursor.line.card);
        ui.horizontal(|ui| {
            ui.heading("The deck");
            widgets::at_right(ui, |ui| {
                widgets::export_menu_of(ui, cx, || Arc::new(Report::of_deck(draft)), None, true);
                if ui.button("Read a file…").clicked() {
                    cx.act(Action::Choose(Purpose::Deck));
                }
                if card < draft.cards.len() && ui.button(format!("Remove card {}", card + 1)).clicked() {
                    let mut deck = draft.cards.clone();
                    deck.remove(card);
                    cx.act(BoardEdit::SetDeck(deck));
                }
            });
        });
        self.balancing.ui(ui, cx, card + 1);
        ui.label(words::sentence(report::deck_extent(&draft.cards)));
        hint(
            ui,
            "Type the start of a name, and Tab completes it and moves on. Rows copied from a spreadsheet can be pasted.",
        );
        let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::hover());
        let color = ui.visuals().weak_text_color();
        write(ui, line, Column::Load, "Card", color);
        Column::ALL.iter().for_each(|&column| _ = write(ui, cell_area(line, column), column, column.word(), color));
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let (draft, before) = (&cx.state.draft, (self.cursor.line, self.cursor.column));
        let mut deck = draft.cards.clone();
        // Undo may have taken the cursor's card away.
        self.cursor.step(0, &deck);
        let has_focus = ui.memory(|memory| memory.has_focus(grid_id()));
        if has_focus {
            let keeps = EventFilter {
                tab: true,
                horizontal_arrows: true,
                vertical_arrows: true,
                escape: self.cursor.typed.is_some(),
            };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(grid_id(), keeps));
            // In their order, since a fast typist gets several into one frame.
            ui.input(|input| input.events.clone()).iter().for_each(|event| self.take(event, cx, &mut deck));
        }
        if !has_focus || ui.input(|input| input.pointer.any_pressed()) {
            self.cursor.settle(&mut deck, draft);
        }
        let lines = Line::all(&deck).collect_vec();
        let (_, area) = ui.allocate_space(vec2(ui.available_width(), LINE_HEIGHT * lines.len() as f32));
        let grid = ui.interact(area, grid_id(), Sense::click());
        grid.widget_info(|| WidgetInfo::labeled(Role::Grid, true, "Grid of cards"));
        // Space and Enter count as clicks, and asking for the focus again would let the next Tab take it away.
        let is_opened = !std::mem::replace(&mut self.has_had_focus, true);
        if !has_focus && (grid.clicked() || is_opened) {
            grid.request_focus();
            ui.ctx().request_repaint();
        }
        let clicked = grid.interact_pointer_pos().filter(|_| grid.clicked());
        let known =
            [Column::Load, Column::City].map(|column| names::Index::new("name", cursor::options(column, draft)));
        for (index, &line) in lines.iter().enumerate() {
            let area =
                Rect::from_min_size(area.min + vec2(0.0, LINE_HEIGHT * index as f32), vec2(area.width(), LINE_HEIGHT));
            if let Some(&column) =
                Column::ALL.iter().find(|&&column| clicked.is_some_and(|at| cell_area(area, column).contains(at)))
            {
                (self.cursor.line, self.cursor.column) = (line, column);
            }
            if line == self.cursor.line && before != (line, self.cursor.column) {
                ui.scroll_to_rect_animation(
                    area.expand2(vec2(0.0, 3.0 * LINE_HEIGHT)),
                    None,
                    egui::style::ScrollAnimation::none(),
                );
            }
            if ui.is_rect_visible(area) {
                self.paint_line(ui, cx, area, line, &deck, &known);
            }
        }
        if deck != draft.cards {
            cx.act(BoardEdit::SetDeck(deck));
        }
    }

    fn take(&mut self, event: &Event, cx: &mut ViewContext, deck: &mut Vec<Card>) {
        let (draft, cursor, columns) = (&cx.state.draft, &mut self.cursor, Column::ALL.len() as isize);
        let mut cells = None;
        match event {
            Event::Paste(rows) if rows.trim().contains(['\t', '\n', ';', ',']) => {
                match deck::lay_over(rows, cursor.line.card + 1, draft) {
                    Ok(pasted) => (*deck, cursor.typed) = (pasted, None),
                    Err(cause) => cx.act(Action::notice(format!("Nothing was pasted.\n  {cause}"))),
                }
            }
            Event::Text(text) | Event::Paste(text) | Event::Ime(egui::ImeEvent::Commit(text)) => cursor.type_in(text),
            Event::Key { key, pressed: true, modifiers, .. } => match key {
                Key::Tab | Key::Enter => cells = Some(if modifiers.shift { -1 } else { 1 }),
                Key::ArrowLeft => cells = Some(-1),
                Key::ArrowRight => cells = Some(1),
                Key::ArrowUp => cells = Some(-columns),
                Key::ArrowDown => cells = Some(columns),
                Key::Backspace => _ = cursor.typed.get_or_insert_with(|| cursor.line.text(cursor.column, deck)).pop(),
                Key::Delete => (cursor.typed, cells) = (Some(String::new()), Some(0)),
                Key::Escape => cursor.typed = None,
                _ => {}
            },
            _ => {}
        }
        if let Some(cells) = cells {
            cursor.settle(deck, draft);
            cursor.step(cells, deck);
        }
    }

    /// `known` are the loads and the cities.
    fn paint_line(&self, ui: &Ui, cx: &ViewContext, area: Rect, line: Line, deck: &[Card], known: &[names::Index; 2]) {
        let (visuals, painter) = (ui.visuals(), ui.painter());
        if line.card.is_multiple_of(2) {
            painter.rect_filled(area, 0.0, visuals.faint_bg_color);
        }
        if line.demand == 0 {
            painter.hline(area.x_range(), area.top(), visuals.widgets.noninteractive.bg_stroke);
            write(ui, area, Column::Load, &(line.card + 1).to_string(), visuals.weak_text_color());
        }
        for (index, &column) in Column::ALL.iter().enumerate() {
            let (cell, text) = (cell_area(area, column), line.text(column, deck));
            let is_cursor = (line, column) == (self.cursor.line, self.cursor.column);
            if is_cursor {
                let has_focus = ui.memory(|memory| memory.has_focus(grid_id()));
                let color = if has_focus { cx.palette.ink(Ink::Plan) } else { visuals.weak_text_color() };
                painter.rect(cell, 3.0, visuals.extreme_bg_color, Stroke::new(1.5, color), StrokeKind::Inside);
            }
            if let Some(typed) = self.cursor.typed.as_ref().filter(|_| is_cursor) {
                let whole = self.cursor.completion(&cx.state.draft).unwrap_or(typed);
                write(ui, cell, column, whole, visuals.weak_text_color().gamma_multiply(0.7));
                let start: String = whole.chars().take(typed.chars().count()).collect();
                let written = write(ui, cell, column, &start, visuals.strong_text_color());
                painter.vline(written.right(), cell.shrink(4.0).y_range(), visuals.text_cursor.stroke);
            } else if !text.is_empty() {
                let is_wrong = known.get(index).is_some_and(|names| names.whole(&text).is_err());
                write(ui, cell, column, &text, if is_wrong { visuals.error_fg_color } else { visuals.text_color() });
            }
        }
    }
}
