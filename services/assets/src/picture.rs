//! Makes any picture fit its slot.

use std::io::Cursor;

use image::imageops::FilterType;
use image::{DynamicImage, ImageFormat, ImageReader, Limits, Rgba, RgbaImage};
use playproof_proto::Shape;

const MAX_SIDE: u32 = 4096;
/// How far each channel of a background may stray from its usual value.
const TOLERANCE: u8 = 56;
const CLEAR: Rgba<u8> = Rgba([0; 4]);

/// An error reads on from "the file".
pub fn decode(bytes: &[u8]) -> Result<DynamicImage, String> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().expect("memory can be read");
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    reader.limits(limits);
    reader
        .decode()
        .map_err(|_| format!("is not a PNG, JPEG or WebP picture of at most {MAX_SIDE} pixels a side"))
}

/// A PNG, and its measurements. Only pixels pass through, never the original's other contents.
pub fn fit(bytes: &[u8], shape: Shape) -> Result<(Vec<u8>, String), String> {
    let picture = decode(bytes).map_err(|fault| format!("the file {fault}"))?;
    let (fitted, kind) = match shape {
        Shape::Picture { width, height } => {
            (picture.resize_to_fill(width.into(), height.into(), FilterType::CatmullRom), "picture")
        }
        Shape::Sprite { width, height } => {
            (sprite(picture.into_rgba8(), width.into(), height.into())?, "sprite")
        }
        Shape::Model { .. } => unreachable!("Blender finishes models"),
    };
    let mut png = Vec::new();
    fitted.write_to(Cursor::new(&mut png), ImageFormat::Png).map_err(|error| error.to_string())?;
    Ok((png, format!("a {}×{} {kind}", fitted.width(), fitted.height())))
}

fn sprite(mut picture: RgbaImage, width: u32, height: u32) -> Result<DynamicImage, String> {
    if border(&picture).all(|place| picture[place][3] > 127) {
        remove_background(&mut picture)?;
    }
    let solid = picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 32).map(|(x, y, _)| (x, y, x, y));
    let (left, top, right, bottom) = solid
        .reduce(|a, b| (a.0.min(b.0), a.1.min(b.1), a.2.max(b.2), a.3.max(b.3)))
        .ok_or("the picture shows only a background")?;

    // Colours are weighted by opacity while they mix, or clear pixels would darken the edge.
    let mut weighted =
        DynamicImage::from(picture).crop_imm(left, top, right - left + 1, bottom - top + 1).into_rgba32f();
    for Rgba([red, green, blue, alpha]) in weighted.pixels_mut() {
        [*red, *green, *blue] = [*red, *green, *blue].map(|channel| channel * *alpha);
    }
    let mut small = DynamicImage::from(weighted).resize(width, height, FilterType::Triangle).into_rgba32f();
    for Rgba([red, green, blue, alpha]) in small.pixels_mut() {
        [*red, *green, *blue] = [*red, *green, *blue].map(|channel| channel / alpha.max(f32::EPSILON));
    }
    Ok(DynamicImage::from(small).into_rgba8().into())
}

fn remove_background(picture: &mut RgbaImage) -> Result<(), String> {
    let edge: Vec<_> = border(picture).collect();
    let usual = [0, 1, 2].map(|channel| {
        let mut values: Vec<_> = edge.iter().map(|place| picture[*place][channel]).collect();
        *values.select_nth_unstable(edge.len() / 2).1
    });
    let is_background = |pixel: &Rgba<u8>| {
        pixel[3] > 0 && (0..3).all(|channel| pixel[channel].abs_diff(usual[channel]) <= TOLERANCE)
    };
    let mut front: Vec<_> = edge.iter().copied().filter(|place| is_background(&picture[*place])).collect();
    if front.len() * 4 < edge.len() * 3 {
        return Err("the picture has no plain background to remove".to_owned());
    }
    // Enclosed magenta is a gap, as between two legs. Enclosed white or black may be an eye.
    if usual[0].min(usual[2]).saturating_sub(usual[1]) > 128 {
        front = picture
            .enumerate_pixels()
            .filter(|(.., pixel)| is_background(pixel))
            .map(|(x, y, _)| (x, y))
            .collect();
    }
    front.iter().for_each(|place| picture[*place] = CLEAR);
    while let Some((x, y)) = front.pop() {
        for (x, y) in [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))] {
            let Some(pixel) = picture.get_pixel_mut_checked(x, y) else { continue };
            if is_background(pixel) {
                front.push((x, y));
            }
            // The figure's outermost pixels go too, since they are tinted by the background.
            *pixel = CLEAR;
        }
    }
    Ok(())
}

fn border(picture: &RgbaImage) -> impl Iterator<Item = (u32, u32)> + use<> {
    let (width, height) = picture.dimensions();
    let rows = (0..width).flat_map(move |x| [(x, 0), (x, height - 1)]);
    rows.chain((0..height).flat_map(move |y| [(0, y), (width - 1, y)]))
}

#[cfg(test)]
mod tests {
    use super::*;

    const GREEN: Rgba<u8> = Rgba([0, 160, 0, 255]);

    /// A green frame, 42 by 22, around a hole in the background's colour.
    fn framed(background: Rgba<u8>) -> RgbaImage {
        RgbaImage::from_fn(80, 60, |x, y| {
            let is_hole = (25..37).contains(&x) && (26..36).contains(&y);
            if (10..52).contains(&x) && (20..42).contains(&y) && !is_hole { GREEN } else { background }
        })
    }

    #[test]
    fn a_sprite_loses_its_background_and_keeps_its_colour() {
        for (background, opacity_of_hole) in [([250, 10, 245, 255], 0), ([255; 4], 255), ([0; 4], 0)] {
            let sprite = sprite(framed(Rgba(background)), 20, 20).unwrap().into_rgba8();
            assert_eq!(sprite.dimensions(), (20, 10));
            assert_eq!((sprite[(0, 0)], sprite[(10, 5)][3]), (GREEN, opacity_of_hole));
            let is_tinted = |pixel: &Rgba<u8>| pixel[3] > 0 && pixel.0[..3] != GREEN.0[..3];
            assert!(opacity_of_hole > 0 || !sprite.pixels().any(is_tinted));
        }
    }

    #[test]
    fn what_cannot_be_a_sprite_is_refused() {
        let stripes = RgbaImage::from_fn(30, 30, |x, y| Rgba([(x + y) as u8 % 3 * 120, 0, 0, 255]));
        assert_eq!(sprite(stripes, 8, 8).unwrap_err(), "the picture has no plain background to remove");
        let blank = RgbaImage::from_pixel(1, 1, GREEN);
        assert_eq!(sprite(blank, 8, 8).unwrap_err(), "the picture shows only a background");
        let mut wide = Vec::new();
        DynamicImage::new_luma8(MAX_SIDE + 1, 1).write_to(Cursor::new(&mut wide), ImageFormat::Png).unwrap();
        assert!(decode(&wide).is_err());
    }
}
