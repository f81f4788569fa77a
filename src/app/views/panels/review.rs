//! Walking over a board from the keyboard: its cities, straits and rivers, and the readings that a tracing doubts.

use egui::{Key, Ui};
use itertools::Itertools;

use super::board;
use crate::app::model::{BoardEdit, Navigation, ReviewStep};
use crate::app::views::context::ViewContext;
use crate::app::views::tools::paints;
use crate::app::views::widgets::{self, hint, primary};
use crate::board::{Draft, Water};
use crate::grid::{Edge, Point};
use crate::names;

#[derive(Default)]
pub struct Review {
    /// The step that was on show in the last frame.
    shown: Option<ReviewStep>,
    river_name: String,
    is_for_all_straits: bool,
}

/// The water that lies on some edges.
fn water_on<'a>(edges: &[Edge], draft: &'a Draft) -> Option<&'a Water> {
    draft.waters.iter().find(|water| water.edges.iter().any(|edge| edges.contains(edge)))
}

/// Without those that have lost a milepost since the review began.
fn standing(edges: &[Edge], draft: &Draft) -> Vec<Edge> {
    edges.iter().copied().filter(|edge| edge.ends().iter().all(|&at| draft.is_post(draft.symbol(at)))).collect()
}

/// Labels with the numbers of their keys. Returns the index of the one that was chosen.
fn numbered(ui: &mut Ui, cx: &ViewContext, labels: &[String], current: Option<usize>) -> Option<usize> {
    let mut chosen = cx.pressed_number(ui).filter(|&index| index < labels.len());
    ui.horizontal_wrapped(|ui| {
        for (index, label) in labels.iter().enumerate() {
            if ui.selectable_label(current == Some(index), format!("{}  {label}", index + 1)).clicked() {
                chosen = Some(index);
            }
        }
    });
    chosen
}

impl Review {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let Some(step) = cx.showing.review_step() else { return self.shown = None };
        let is_new = self.shown.replace(step.clone()).as_ref() != Some(step);
        let (steps, done) = (&cx.showing.review, cx.showing.reviewed);
        let before = steps[..done].iter().filter(|other| other.is_like(step)).count();
        let left = steps[done..].iter().filter(|other| other.is_like(step)).count();
        let (question, kind) = match step {
            ReviewStep::Doubt(_) => ("What is in the ring?", "mileposts"),
            ReviewStep::City(_) => ("Which city is this?", "cities"),
            ReviewStep::Strait(_) => ("Can this water be crossed?", "straits"),
            ReviewStep::River(_) => ("Which river is this?", "rivers"),
        };
        ui.heading(format!("{question} {} of {}", before + 1, before + left));
        let mut answered = match step {
            ReviewStep::Doubt(at) => usize::from(doubt_ui(ui, cx, *at)),
            ReviewStep::City(at) => usize::from(city_ui(ui, cx, *at, is_new)),
            ReviewStep::Strait(_) => self.straits_ui(ui, cx, &steps[done..done + left]),
            ReviewStep::River(edges) => usize::from(self.river_ui(ui, cx, edges, is_new)),
        };
        let is_entered = cx.pressed(ui, Key::Enter) && ui.memory(|memory| memory.focused().is_none());
        ui.horizontal(|ui| {
            if ui.add(primary("Next", cx)).on_hover_text("Enter").clicked() || is_entered {
                answered = answered.max(1);
            }
            if ui.add_enabled(done > 0, egui::Button::new("Back")).clicked() {
                cx.act(Navigation::Review(done - 1));
            }
            if widgets::at_right(ui, |ui| ui.button(format!("Skip the other {kind}")).clicked()) {
                answered = left;
            }
        });
        if answered > 0 {
            cx.act(Navigation::Review(done + answered));
        }
        ui.separator();
    }

    /// `left` begins with the strait on show. Returns how many were answered.
    fn straits_ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, left: &[ReviewStep]) -> usize {
        let (draft, edges) = (&*cx.state.draft, left[0].edges());
        hint(ui, "The marked steps pass over the sea or a lake. Press a number, or Enter to keep the lit one.");
        let (kinds, water) = (draft.water_kinds(), water_on(edges, draft));
        let priced = kinds.iter().map(|kind| format!("{kind}, +{}", draft.price_of(kind).unwrap_or_default().0));
        let labels = priced.chain(["barrier".into(), "dry land".into()]).collect_vec();
        let current = match water {
            Some(water) => kinds.iter().position(|kind| *kind == names::key(&water.kind)),
            None => Some(kinds.len() + usize::from(!edges.iter().any(|edge| draft.barriers.contains(edge)))),
        };
        let chosen = numbered(ui, cx, &labels, current);
        ui.add_enabled(left.len() > 1, egui::Checkbox::new(&mut self.is_for_all_straits, "The same for all the rest"));
        let Some(chosen) = chosen else { return 0 };
        let answered = if std::mem::take(&mut self.is_for_all_straits) { left } else { &left[..1] };
        for edges in answered.iter().map(|step| standing(step.edges(), draft)) {
            let name = water_on(&edges, draft).and_then(Water::given_name).unwrap_or_default();
            cx.act(match kinds.get(chosen) {
                Some(kind) => BoardEdit::AddWater { name, kind: kind.clone(), edges },
                None if chosen == kinds.len() => BoardEdit::AddBarriers(edges),
                None => BoardEdit::ClearEdges(edges),
            });
        }
        answered.len()
    }

    fn river_ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, edges: &[Edge], is_new: bool) -> bool {
        let (draft, water) = (&cx.state.draft, water_on(edges, &cx.state.draft));
        hint(
            ui,
            "The marked steps cross it. Type its name, if it has one, and Enter. Parts with one name are one river.",
        );
        let old_name = water.and_then(Water::given_name).unwrap_or_default();
        if is_new {
            self.river_name.clone_from(&old_name);
        }
        let row = |ui: &mut Ui| {
            let field = widgets::text(ui, "Name of the river", &mut self.river_name, 190.0);
            if is_new {
                widgets::focus_and_select(&field);
            }
            if ui.button("It is no river").clicked() {
                cx.act(BoardEdit::ClearEdges(edges.into()));
                return true;
            }
            // As soon as it is left, so that Next keeps the name too.
            if field.lost_focus() && (self.river_name != old_name || water.is_none()) {
                let kind = water.map_or("river".into(), |water| water.kind.clone());
                cx.act(BoardEdit::AddWater { name: self.river_name.clone(), kind, edges: standing(edges, draft) });
            }
            widgets::was_entered(ui, &field)
        };
        ui.horizontal(row).inner
    }
}

fn doubt_ui(ui: &mut Ui, cx: &mut ViewContext, at: Point) -> bool {
    hint(ui, "The lit one is how it was read; a port counts as clear. Press a number, or Enter if it is right.");
    let paints = paints(&cx.state.draft);
    let labels = paints
        .iter()
        .map(|(symbol, name)| if *symbol == ' ' { "no milepost".into() } else { name.clone() })
        .collect_vec();
    let chosen = numbered(ui, cx, &labels, paints.iter().position(|(symbol, _)| *symbol == cx.state.draft.symbol(at)));
    chosen.map(|chosen| cx.act(BoardEdit::Paint(vec![at], paints[chosen].0))).is_some()
}

fn city_ui(ui: &mut Ui, cx: &mut ViewContext, at: Point, is_new: bool) -> bool {
    let Some(city) = cx.state.draft.city_at(at) else {
        hint(ui, "This city has been removed.");
        return false;
    };
    hint(ui, "Type its name, Enter, its loads, Enter. × removes what is no city.");
    ui.push_id("review", |ui| board::city_ui(ui, cx, city, is_new)).inner != board::CityForm::Open
}
