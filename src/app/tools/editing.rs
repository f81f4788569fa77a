//! The tools that change the board.

use egui::Ui;
use itertools::Itertools;

use super::{Drag, Pointer, Tool, Tools, rubbed};
use crate::app::action::Desk;
use crate::app::state::Mode;
use crate::app::widgets;
use crate::board::{CitySize, Draft, LinkKind};
use crate::drawing::{Atlas, Ink, Overlay, Pin};
use crate::edit::crossed_edges;
use crate::grid::{Edge, Point};

/// The city or link whose details the side panel shows, by its index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Selection {
    City(usize),
    Link(usize),
}

pub(in crate::app) struct Editor {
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

impl Editor {
    /// What can be painted: the legend, then sea.
    pub fn paints(draft: &Draft) -> Vec<(char, String)> {
        let legend = draft.legend.iter().filter(|(symbol, _)| **symbol != ' ');
        legend
            .map(|(&symbol, name)| (symbol, name.clone().unwrap_or("closed".into())))
            .chain([(' ', "sea".into())])
            .collect()
    }

    pub(super) fn options_ui(&mut self, ui: &mut Ui, desk: &Desk, tool: Tool) {
        let draft = &desk.state.draft;
        match tool {
            Tool::Brush | Tool::Fill => {
                let paints = Self::paints(draft);
                let keyed = desk.pressed_number(ui).and_then(|index| paints.get(index));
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

    pub(super) fn add_to(&self, overlay: &mut Overlay, desk: &Desk, tool: Tool, pointer: Option<&Pointer>) {
        let draft = &desk.state.draft;
        // The legend would cover mileposts that are to be edited.
        overlay.hides_legend |= desk.mode == Mode::Design && tool != Tool::Stops;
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

    fn place_city(&mut self, desk: &mut Desk, atlas: &Atlas, pointer: &Pointer, drag: &Drag) {
        let (draft, at, size) = (desk.state.draft.clone(), pointer.at, self.size);
        if let Some(&start) = drag.fresh.first().filter(|_| drag.is_first) {
            self.grip = Some(atlas.nearest(start));
            self.selection = draft.city_at(atlas.nearest(start)).map(Selection::City);
        }
        match (self.selection, self.grip) {
            (Some(Selection::City(city)), Some(grip))
                if grip != at && !drag.fresh.is_empty() && city < draft.cities.len() =>
            {
                let to = draft.cities[city].at.shifted(grip.offset_to(at));
                self.grip = Some(at);
                if draft.is_post(draft.symbol(to)) {
                    desk.change_draft(move |draft| draft.cities[city].at = to);
                } else {
                    self.grip = Some(grip);
                }
            }
            (None, _) if pointer.clicked => {
                (self.selection, self.is_new) = (Some(Selection::City(draft.cities.len())), true);
                desk.try_edit(move |draft| draft.add_city(at, size));
            }
            _ => {}
        }
    }
}

impl Tools {
    pub(super) fn edit(&mut self, desk: &mut Desk, atlas: &Atlas, pointer: Option<&Pointer>, drag: &Drag) {
        let (symbol, editor, draft) = (self.editor.symbol, &mut self.editor, desk.state.draft.clone());
        pointer.filter(|pointer| pointer.right_clicked).into_iter().for_each(|pointer| editor.sample(&draft, pointer));
        let clicked = pointer.filter(|pointer| pointer.clicked).map(|pointer| pointer.at);
        match (self.tool, clicked) {
            (Tool::Brush, _) if !drag.fresh.is_empty() => {
                let centres = drag.fresh.iter().map(|&position| atlas.nearest(position)).dedup();
                let points = centres
                    .flat_map(|at| editor.under_brush(&draft, at))
                    .filter(|&at| draft.symbol(at) != symbol)
                    .collect_vec();
                if !points.is_empty() {
                    desk.change_draft(move |draft| draft.paint(&points, symbol));
                }
            }
            (Tool::Fill, Some(at)) => desk.change_draft(move |draft| draft.paint(&draft.stretch(at), symbol)),
            (Tool::City, _) => pointer.into_iter().for_each(|pointer| editor.place_city(desk, atlas, pointer, drag)),
            (Tool::Water | Tool::Barrier, _) if drag.is_released => {
                let (edges, name, kind) =
                    (crossed_edges(&draft, &self.stroke), editor.water_name.clone(), editor.water_kind.clone());
                let is_water = self.tool == Tool::Water;
                desk.change_draft(move |draft| {
                    if is_water { draft.add_water(&name, &kind, &edges) } else { draft.add_barriers(&edges) }
                });
            }
            (Tool::Erase, _) if !drag.fresh.is_empty() => {
                let is_rubbed = rubbed(desk, drag);
                desk.change_draft(move |draft| draft.drop_edges(is_rubbed));
            }
            (Tool::Link, Some(at)) => {
                match (self.anchor.take(), draft.links.iter().position(|link| link.ends.touches(at))) {
                    (None, Some(link)) if editor.selection != Some(Selection::Link(link)) => {
                        editor.selection = Some(Selection::Link(link))
                    }
                    (None, _) => (self.anchor, editor.selection) = (Some(at), None),
                    (Some(from), _) if from != at => {
                        let kind = editor.link_kind;
                        editor.selection = Some(Selection::Link(draft.links.len()));
                        desk.try_edit(move |draft| draft.add_link(Edge::new(from, at), kind));
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
}
