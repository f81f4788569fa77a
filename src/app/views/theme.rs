//! The look of everything round the map.

use egui::{Color32, CornerRadius, FontId, Frame, Margin, Panel, Pos2, Rect, Stroke, TextStyle, Theme, Ui, pos2, vec2};

use crate::drawing::{self, Canvas, Ink, Palette};
use crate::export;

pub fn install(ctx: &egui::Context) {
    ctx.options_mut(|options| options.fallback_theme = Theme::Light);
    for (theme, palette) in [(Theme::Light, Palette::LIGHT), (Theme::Dark, Palette::DARK)] {
        ctx.style_mut_of(theme, |style| {
            let sizes = [
                (TextStyle::Small, 12.0),
                (TextStyle::Body, 14.0),
                (TextStyle::Button, 14.0),
                (TextStyle::Heading, 19.0),
            ];
            style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
            (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(7.0, 6.0), vec2(8.0, 3.0));
            style.spacing.interact_size.y = 23.0;
            style.interaction.selectable_labels = false;
            let (visuals, accent) = (&mut style.visuals, palette.ink(Ink::Plan));
            let shade = |share| palette.paper.lerp_to_gamma(palette.mark, share);
            (visuals.panel_fill, visuals.window_fill, visuals.faint_bg_color) =
                (palette.paper, palette.paper, shade(0.06));
            visuals.extreme_bg_color = if palette.is_dark { Color32::from_gray(14) } else { Color32::WHITE };
            visuals.weak_text_color = Some(palette.mark);
            visuals.selection.bg_fill = palette.paper.lerp_to_gamma(accent, 0.24);
            visuals.selection.stroke = Stroke::new(1.0, palette.text);
            (visuals.error_fg_color, visuals.hyperlink_color) = (palette.ink(Ink::Warning), palette.water);
            // A blinking cursor would keep an idle window drawing.
            visuals.text_cursor.blink = false;
            let widgets = &mut visuals.widgets;
            widgets.noninteractive.bg_stroke.color = shade(0.22);
            widgets.inactive.bg_stroke = Stroke::new(1.0, shade(0.3));
            let states = [
                &mut widgets.noninteractive,
                &mut widgets.inactive,
                &mut widgets.hovered,
                &mut widgets.active,
                &mut widgets.open,
            ];
            for (widget, share) in states.into_iter().zip([0.0, 0.08, 0.18, 0.3, 0.18]) {
                (widget.bg_fill, widget.weak_bg_fill) = (shade(share), shade(share));
                (widget.fg_stroke.color, widget.corner_radius) = (palette.text, CornerRadius::same(5));
            }
        });
    }
}

pub fn bar(ui: &Ui) -> Frame {
    Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(10, 5))
}

/// Whether the window has no room for a panel beside the map, as on half of a laptop's screen.
pub fn is_narrow(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < 940.0
}

/// Beside the map, or under it if the window is narrow or the page `is_wide`. Each keeps its own size.
pub fn side_panel(ui: &Ui, is_wide: bool) -> Panel {
    let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(14, 10));
    if is_wide || is_narrow(ui) {
        let (height, (name, share)) = (ui.available_height(), if is_wide { ("wide", 0.62) } else { ("under", 0.55) });
        Panel::bottom(name)
            .frame(frame)
            .resizable(true)
            .default_size(share * height)
            .size_range(0.3 * height..=0.85 * height)
    } else {
        Panel::right("side").frame(frame).default_size(480.0).size_range(440.0..=0.7 * ui.available_width())
    }
}

/// Track over a mountain.
pub fn icon() -> egui::IconData {
    const SIDE: f32 = 128.0;
    let [paper, dark, mountain, track] = [(250, 245, 230), (51, 71, 91), (107, 98, 84), (217, 74, 15)]
        .map(|(red, green, blue)| Color32::from_rgb(red, green, blue));
    let (mut canvas, no_outline) = (Canvas::default(), drawing::Stroke::NONE);
    let tile = Rect::from_min_size(Pos2::ZERO, vec2(SIDE, SIDE)).shrink(4.0);
    canvas.rect(tile, 26.0, paper, drawing::Stroke::new(6.0, dark));
    canvas.polygon(vec![pos2(64.0, 62.0), pos2(82.0, 93.0), pos2(46.0, 93.0)], mountain, no_outline);
    let line = [pos2(27.0, 86.0), pos2(46.0, 42.0), pos2(82.0, 42.0), pos2(101.0, 86.0)];
    canvas.line(line.into(), drawing::Stroke::new(11.0, track));
    for (city, milepost) in [(line[0], line[1]), (line[3], line[2])] {
        canvas.circle(city, 11.0, dark, no_outline);
        canvas.circle(milepost, 3.0, paper, no_outline);
    }
    let Ok(picture) = export::rasterize(&canvas, vec2(SIDE, SIDE), 1.0) else { return egui::IconData::default() };
    egui::IconData { width: picture.width(), height: picture.height(), rgba: picture.into_raw() }
}
