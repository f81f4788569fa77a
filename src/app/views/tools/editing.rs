//! The tools that change the board.

use egui::Ui;
use itertools::Itertools;

use super::drag::Drag;
use super::pointer::Pointer;
use super::tool::Tool;
use crate::app::action::Action;
use crate::app::model::{BoardEdit, Mode};
use crate::app::views::context::ViewContext;
use crate::app::views::widgets;
use crate::board::{City, CitySize, Draft, LinkKind, Water};
use crate::drawing::{Atlas, Ink, Overlay, Pin};
use crate::edit::crossed_edges;
use crate::grid::{Edge, Point};

/// The city or link whose details the side panel shows, by its index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    City(usize),
    Link(usize),
}

pub struct Editor {
    pub selection: Option<Selection>,
    /// The selection has just been made, and wants a name.
    pub is_new: bool,
    symbol: char,
    radius: u32,
    size: CitySize,
    water_name: String,
    water_kind: String,
    link_kind: LinkKind,
    /// The milepost at which a drag took hold of a city.
    grip: Option<Point>,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            selection: None,
            is_new: false,
            symbol: '^',
            radius: 0,
            size: CitySize::Small,
            water_name: String::new(),
            water_kind: "river".into(),
            link_kind: LinkKind::Ferry,
            grip: None,
        }
    }
}

/// What can be painted: the legend, then sea.
pub fn paints(draft: &Draft) -> Vec<(char, String)> {
    let legend = draft.legend.iter().filter(|(symbol, _)| **symbol != ' ');
    legend
        .map(|(&symbol, name)| (symbol, name.clone().unwrap_or("closed".into())))
        .chain([(' ', "sea".into())])
        .collect()
}

impl Editor {
    pub fn options_ui(&mut self, ui: &mut Ui, cx: &ViewContext, tool: Tool) {
        let draft = &cx.state.draft;
        match tool {
            Tool::Brush | Tool::Fill => {
                let paints = paints(draft);
                let keyed = cx.pressed_number(ui).and_then(|index| paints.get(index));
                self.symbol = keyed.or(paints.iter().find(|paint| paint.0 == self.symbol)).unwrap_or(&paints[0]).0;
                widgets::choice(ui, &mut self.symbol, paints);
                if tool == Tool::Brush {
                    ui.separator();
                    widgets::choice(ui, &mut self.radius, [(0, "fine"), (1, "broad"), (3, "huge")]);
                }
            }
            Tool::City => _ = widgets::choice(ui, &mut self.size, CitySize::ALL.iter().map(|&size| (size, size))),
            Tool::Link => _ = widgets::choice(ui, &mut self.link_kind, LinkKind::ALL.iter().map(|&kind| (kind, kind))),
            Tool::Water => {
                let kinds = draft.water_kinds();
                if let Some(first) = kinds.first().filter(|_| !kinds.contains(&self.water_kind)) {
                    self.water_kind.clone_from(first);
                }
                widgets::choice(ui, &mut self.water_kind, kinds.into_iter().map(|kind| (kind.clone(), kind)));
                widgets::type_ahead(ui, "Name of the water", &mut self.water_name, 170.0, || {
                    draft.waters.iter().filter_map(|water| water.name.clone()).unique().collect()
                });
            }
            Tool::Stops => _ = ui.weak("Pick stops, then a tool: the plan is repriced as you edit."),
            _ => _ = ui.weak("Drag on the map."),
        }
    }

    fn under_brush(&self, draft: &Draft, at: Point) -> impl Iterator<Item = Point> + use<> {
        let (grid, radius) = (draft.grid, self.radius);
        let span = -2 * radius as i32..=2 * radius as i32;
        let near = span.clone().cartesian_product(span).map(move |offset| at.shifted(offset));
        near.filter(move |&other| grid.on_lattice(other, at.is_odd()) && grid.distance(at, other) <= radius)
    }

    pub fn add_to(&self, overlay: &mut Overlay, cx: &ViewContext, tool: Tool, pointer: Option<&Pointer>) {
        let draft = &cx.state.draft;
        // The legend would cover mileposts that are to be edited.
        overlay.hides_legend |= cx.mode == Mode::Design && tool != Tool::Stops;
        let under_pointer = match (tool, pointer) {
            (Tool::Brush, Some(pointer)) => self.under_brush(draft, pointer.at).collect(),
            (Tool::Fill | Tool::City | Tool::Link, Some(pointer)) => vec![pointer.at],
            _ => Vec::new(),
        };
        let selected = match self.selection {
            Some(Selection::City(city)) => draft.cities.get(city).map(|city| [city.at; 2]),
            Some(Selection::Link(link)) => draft.links.get(link).map(|link| link.ends.ends()),
            None => None,
        };
        overlay.pins.extend(selected.into_iter().flatten().map(|at| (at, Pin::Ring(Ink::Plan))));
        overlay.pins.extend(under_pointer.into_iter().map(|at| (at, Pin::Ring(Ink::Plain))));
    }

    fn sample(&mut self, draft: &Draft, pointer: &Pointer) {
        self.symbol = draft.symbol(pointer.at);
        if let Some(water) = draft.waters.iter().find(|water| water.edges.iter().any(|edge| edge.touches(pointer.at))) {
            (self.water_name, self.water_kind) =
                (water.name.clone().unwrap_or_default(), crate::names::key(&water.kind));
        }
    }

    /// `anchor` is the first of two clicks.
    pub fn respond(
        &mut self,
        cx: &mut ViewContext,
        tool: Tool,
        atlas: &Atlas,
        pointer: Option<&Pointer>,
        drag: &Drag,
        anchor: &mut Option<Point>,
    ) {
        let draft = &*cx.state.draft;
        if let Some(pointer) = pointer.filter(|pointer| pointer.right_clicked) {
            self.sample(draft, pointer);
        }
        let clicked = pointer.filter(|pointer| pointer.clicked).map(|pointer| pointer.at);
        let edit = match tool {
            Tool::Brush => {
                let centres = drag.fresh.iter().map(|&position| atlas.nearest(position)).dedup();
                let under_brush = centres.flat_map(|at| self.under_brush(draft, at));
                let points = under_brush.filter(|&at| draft.symbol(at) != self.symbol).collect_vec();
                (!points.is_empty()).then_some(BoardEdit::Paint(points, self.symbol))
            }
            Tool::Fill => clicked.map(|at| BoardEdit::Fill(at, self.symbol)),
            Tool::City => pointer.and_then(|pointer| self.place_city(draft, atlas, pointer, drag)),
            Tool::Water if drag.is_released => {
                let (name, kind) = (self.water_name.clone(), self.water_kind.clone());
                let photo = cx.derived.photos.under_board().and_then(|photo| photo.as_ref().ok());
                if let Some(photo) = photo.filter(|_| Water::is_river_kind(&kind)) {
                    let (stroke, picture) = (drag.stroke.clone(), photo.picture.clone());
                    return cx.act(Action::FollowRiver { name, kind, stroke, picture });
                }
                Some(BoardEdit::AddWater { name, kind, edges: crossed_edges(draft, &drag.stroke) })
            }
            Tool::Barrier if drag.is_released => Some(BoardEdit::AddBarriers(crossed_edges(draft, &drag.stroke))),
            Tool::Erase => {
                let rubbed =
                    drag.rubbed(draft.grid, draft.waters.iter().flat_map(|water| &water.edges).chain(&draft.barriers));
                (!rubbed.is_empty()).then_some(BoardEdit::ClearEdges(rubbed))
            }
            Tool::Link => clicked.and_then(|at| self.place_link(draft, at, anchor)),
            _ => None,
        };
        cx.actions.extend(edit.map(Into::into));
    }

    /// A click places a city or chooses one, and a drag moves it.
    fn place_city(&mut self, draft: &Draft, atlas: &Atlas, pointer: &Pointer, drag: &Drag) -> Option<BoardEdit> {
        if let Some(&start) = drag.fresh.first().filter(|_| drag.is_first_frame) {
            self.grip = Some(atlas.nearest(start));
            self.selection = draft.city_at(atlas.nearest(start)).map(Selection::City);
        }
        match (self.selection, self.grip) {
            (Some(Selection::City(index)), Some(grip)) if grip != pointer.at && !drag.fresh.is_empty() => {
                let city = draft.cities.get(index)?;
                let at =
                    Some(city.at.shifted(grip.offset_to(pointer.at))).filter(|&at| draft.is_post(draft.symbol(at)))?;
                self.grip = Some(pointer.at);
                Some(BoardEdit::SetCity(index, City { at, ..city.clone() }))
            }
            (None, _) if pointer.clicked => {
                (self.selection, self.is_new) = (Some(Selection::City(draft.cities.len())), true);
                Some(BoardEdit::AddCity(pointer.at, self.size))
            }
            _ => None,
        }
    }

    /// Two clicks make a link. One on the end of a link chooses it, and a second there starts a new one.
    fn place_link(&mut self, draft: &Draft, at: Point, anchor: &mut Option<Point>) -> Option<BoardEdit> {
        if let Some(from) = anchor.take() {
            self.selection = (from != at).then_some(Selection::Link(draft.links.len()));
            return (from != at).then(|| BoardEdit::AddLink(Edge::new(from, at), self.link_kind));
        }
        let existing = draft.links.iter().position(|link| link.ends.touches(at)).map(Selection::Link);
        self.selection = existing.filter(|_| existing != self.selection);
        *anchor = self.selection.is_none().then_some(at);
        None
    }
}
