//! Photographs, ready to paint, and what is read from the one being traced.

use std::sync::Arc;

use egui::{ColorImage, Context, TextureFilter, TextureHandle, TextureOptions};

use crate::app::by_address::ByAddress;
use crate::app::job::{Job, Status};
use crate::app::model::Model;
use crate::trace::{self, Clicks, Picture, TraceError, Traced};

const LONGEST_SIDE: usize = 4096;

pub struct PhotoTexture {
    pub texture: TextureHandle,
    /// The texture may have fewer pixels.
    pub picture: Arc<Picture>,
}

impl PhotoTexture {
    fn new(ctx: &Context, picture: Arc<Picture>) -> Self {
        let (longest, size) = (ctx.input(|input| input.max_texture_side).min(LONGEST_SIDE), picture.bounds().size());
        let pixels = picture.shrunk(longest as f32 / size.max_elem());
        let image = ColorImage::from_rgb([pixels.width() as usize, pixels.height() as usize], &pixels);
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
        Self { texture: ctx.load_texture("photo", image, options), picture }
    }
}

#[derive(Default)]
pub struct Photos {
    under_board: Job<String, Result<PhotoTexture, String>>,
    being_traced: Job<ByAddress<Picture>, PhotoTexture>,
    reading: Job<(ByAddress<Picture>, Clicks), Result<Traced, TraceError>>,
}

impl Photos {
    pub(super) fn update(&mut self, ctx: &Context, model: &Model) {
        let photo = model.state().draft.photo.as_ref().filter(|_| !model.showing.hides_photo);
        let uploader = ctx.clone();
        self.under_board.ask(ctx, photo.map(|photo| photo.file.clone()), move |file, _| {
            let picture =
                Picture::open(file.as_ref()).map_err(|cause| format!("The board's photo is not shown: {cause}"))?;
            Ok(PhotoTexture::new(&uploader, picture.into()))
        });
        let picture = model.tracing.as_ref().map(|tracing| ByAddress(tracing.picture.clone()));
        let clicks =
            model.tracing.as_ref().filter(|tracing| tracing.can_be_read()).map(|tracing| tracing.clicks.clone());
        let uploader = ctx.clone();
        self.being_traced.ask(ctx, picture.clone(), move |picture, _| PhotoTexture::new(&uploader, picture.0));
        self.reading.ask(ctx, picture.zip(clicks), |(picture, clicks), worker| {
            trace::trace(&picture, &clicks, &worker.control)
        });
    }

    pub fn under_board(&self) -> Option<&Result<PhotoTexture, String>> {
        self.under_board.latest()
    }

    pub fn being_traced(&self) -> Option<&PhotoTexture> {
        self.being_traced.current()
    }

    /// It may lag behind the last click.
    pub fn reading(&self) -> Option<&Result<Traced, TraceError>> {
        self.reading.latest()
    }

    pub fn is_reading_current(&self) -> bool {
        self.reading.current().is_some()
    }

    pub(super) fn status(&self) -> Status<'_> {
        Status::of_all([self.reading.status(), self.being_traced.status(), self.under_board.status()])
    }
}
