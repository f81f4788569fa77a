//! From a picture's file to its pixels.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

const MAX_PIXELS: u64 = 100_000_000;

#[derive(Debug, thiserror::Error)]
pub(super) enum DecodeError {
    #[error("this is a HEIC or AVIF photo, as phones take them; export it as a JPEG or PNG")]
    Heic,
    #[error("the picture is over the limit of 100 megapixels")]
    TooLarge,
    #[error("the picture is cut off before its end; copy or download it again")]
    CutOff,
    #[error("cannot open this as a JPEG or PNG picture: {0}")]
    Unreadable(String),
}

impl From<ImageError> for DecodeError {
    fn from(cause: ImageError) -> Self {
        match cause {
            ImageError::IoError(cause) if cause.kind() == std::io::ErrorKind::UnexpectedEof => Self::CutOff,
            cause => Self::Unreadable(cause.to_string()),
        }
    }
}

impl From<DecodeErrors> for DecodeError {
    fn from(cause: DecodeErrors) -> Self {
        if cause.is_recoverable_eof() { Self::CutOff } else { Self::Unreadable(cause.to_string()) }
    }
}

/// The picture upright, as it would look printed on white paper.
pub(super) fn decode(bytes: &[u8]) -> Result<RgbImage, DecodeError> {
    // Every file of the HEIC family starts with a box of this name.
    if bytes.get(4..8) == Some(b"ftyp") {
        return Err(DecodeError::Heic);
    }
    let format = image::guess_format(bytes)?;
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(DecodeError::TooLarge);
    }
    let orientation = decoder.orientation()?;
    let pixels = if format == ImageFormat::Jpeg {
        RgbImage::from_raw(width, height, whole_jpeg(bytes)?).ok_or(DecodeError::CutOff)?
    } else {
        on_white(DynamicImage::from_decoder(decoder)?)
    };
    let mut image = DynamicImage::from(pixels);
    image.apply_orientation(orientation);
    Ok(image.into_rgb8())
}

/// `image` fills a JPEG that ends early with grey. Its own decoder, asked directly, says so instead.
fn whole_jpeg(bytes: &[u8]) -> Result<Vec<u8>, DecodeErrors> {
    let options = DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.set_incremental_mode(true);
    decoder.decode()
}

fn on_white(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let image = image.into_rgba8();
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image[(x, y)].0.map(u16::from);
        Rgb([red, green, blue].map(|channel| (255 - (255 - channel) * alpha / 255) as u8))
    })
}
