//! Encoding and decoding through libavcodec.

use anyhow::{Context as _, Result};
use bytes::Bytes;
use ffmpeg_next::codec::{Context, Id};
use ffmpeg_next::format::Pixel;
use ffmpeg_next::frame::Video;
use ffmpeg_next::{Codec, Dictionary, color, decoder, encoder, picture};
use playproof_proto::{FILM_HEIGHT, FILM_WIDTH, FRAMES_PER_SECOND, Frame, Frames, VideoCodec};

/// One H.264 frame in Annex B form.
#[derive(Clone)]
pub struct Packet {
    pub key: bool,
    pub data: Bytes,
}

pub fn to_h264(frames: &Frames) -> Result<Vec<Packet>> {
    if frames.codec == VideoCodec::H264 {
        let copy = |frame: &Frame| Packet { key: frame.key, data: frame.data.clone() };
        return Ok(frames.frames.iter().map(copy).collect());
    }
    let (mut decoder, mut encoder) = (Decoder::new(frames)?, H264Encoder::new()?);
    for index in 0..frames.frames.len() {
        encoder.push(&mut decoder.advance_to(index)?)?;
    }
    encoder.finish()
}

pub fn to_jpeg(frame: &Video) -> Result<Vec<u8>> {
    let mut settings = settings(encoder::find(Id::MJPEG).context("FFmpeg has no JPEG encoder")?)?;
    settings.set_width(frame.width());
    settings.set_height(frame.height());
    settings.set_format(frame.format());
    settings.set_color_range(color::Range::JPEG);
    settings.set_qmin(3);
    settings.set_qmax(3);
    let mut encoder = settings.open()?;
    encoder.send_frame(frame)?;
    encoder.send_eof()?;
    let mut packet = ffmpeg_next::Packet::empty();
    encoder.receive_packet(&mut packet)?;
    Ok(packet.data().unwrap_or_default().to_vec())
}

pub fn h264_settings() -> Result<encoder::video::Video> {
    settings(encoder::find_by_name("libx264").context("FFmpeg was built without libx264")?)
}

/// The size, rate and colours of footage as Chromium encodes it.
pub fn settings(codec: Codec) -> Result<encoder::video::Video> {
    let mut settings = Context::new_with_codec(codec).encoder().video()?;
    settings.set_width(FILM_WIDTH);
    settings.set_height(FILM_HEIGHT);
    settings.set_format(Pixel::YUV420P);
    settings.set_time_base((1, FRAMES_PER_SECOND as i32));
    settings.set_colorspace(color::Space::SMPTE170M);
    settings.set_color_primaries(color::Primaries::SMPTE170M);
    settings.set_color_transfer_characteristic(color::TransferCharacteristic::SMPTE170M);
    settings.set_color_range(color::Range::MPEG);
    Ok(settings)
}

pub struct H264Encoder {
    encoder: encoder::Video,
    frames_sent: i64,
    packets: Vec<Packet>,
}

impl H264Encoder {
    pub fn new() -> Result<Self> {
        let options = Dictionary::from_iter([
            ("preset", "superfast"),
            ("profile", "baseline"),
            ("crf", "24"),
            // Chromium's parameter sets have id 0. With another id, both can be declared in one track.
            ("x264-params", "sps-id=1:stitchable=1:keyint=50:threads=1"),
        ]);
        Ok(Self { encoder: h264_settings()?.open_with(options)?, frames_sent: 0, packets: Vec::new() })
    }

    pub fn push(&mut self, frame: &mut Video) -> Result<()> {
        frame.set_pts(Some(self.frames_sent));
        frame.set_kind(picture::Type::None);
        self.frames_sent += 1;
        self.encoder.send_frame(frame)?;
        self.collect()
    }

    pub fn finish(mut self) -> Result<Vec<Packet>> {
        self.encoder.send_eof()?;
        self.collect()?;
        Ok(self.packets)
    }

    fn collect(&mut self) -> Result<()> {
        let mut packet = ffmpeg_next::Packet::empty();
        loop {
            match self.encoder.receive_packet(&mut packet) {
                Ok(()) => self.packets.push(Packet {
                    key: packet.is_key(),
                    data: Bytes::copy_from_slice(packet.data().unwrap_or_default()),
                }),
                Err(
                    ffmpeg_next::Error::Eof | ffmpeg_next::Error::Other { errno: ffmpeg_next::error::EAGAIN },
                ) => {
                    return Ok(());
                }
                Err(error) => return Err(error.into()),
            }
        }
    }
}

pub struct Decoder<'a> {
    decoder: decoder::Video,
    frames: &'a [Frame],
    next: usize,
}

impl<'a> Decoder<'a> {
    pub fn new(frames: &'a Frames) -> Result<Self> {
        let id = match frames.codec {
            VideoCodec::H264 => Id::H264,
            VideoCodec::Vp8 => Id::VP8,
        };
        let codec = decoder::find(id).with_context(|| format!("FFmpeg has no {id:?} decoder"))?;
        let decoder = Context::new_with_codec(codec).decoder().video()?;
        Ok(Self { decoder, frames: &frames.frames, next: 0 })
    }

    /// Decodes the frame at `index`, skipping ahead to the last key frame before it.
    pub fn advance_to(&mut self, index: usize) -> Result<Video> {
        let start = (self.next..=index).rfind(|&index| self.frames[index].key).unwrap_or(self.next);
        let mut picture = Video::empty();
        for frame in &self.frames[start..=index] {
            self.decoder
                .send_packet(&ffmpeg_next::Packet::copy(&frame.data))
                .and_then(|()| self.decoder.receive_frame(&mut picture))
                .with_context(|| format!("cannot decode the footage at tick {}", frame.tick))?;
        }
        self.next = index + 1;
        Ok(picture)
    }
}
