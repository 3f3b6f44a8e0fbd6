use bytes::Bytes;
use ffmpeg_next::codec::Context;
use ffmpeg_next::format::Pixel;
use ffmpeg_next::frame::Video;
use ffmpeg_next::{Dictionary, encoder, format};
use playproof_proto::{FILM_HEIGHT, FILM_WIDTH, File, Key, VideoCodec};
use playproof_store::Store;

use super::*;
use crate::picture::{Area, INK, Picture, Rgb, convert};

const RED: Rgb = [200, 30, 30];
const BLUE: Rgb = [30, 30, 200];

/// Frames of flat colours, six ticks apart, from an encoder set up differently from the cards'.
fn frames(codec: VideoCodec, colours: &[Rgb]) -> Frames {
    silence_ffmpeg();
    let (name, option) = match codec {
        VideoCodec::H264 => ("libx264", ("x264-params", "bframes=0:rc-lookahead=0:threads=1:force-cfr=1")),
        VideoCodec::Vp8 => ("libvpx", ("lag-in-frames", "0")),
    };
    let mut settings = codec::settings(encoder::find_by_name(name).unwrap()).unwrap();
    settings.set_gop(4);
    let mut encoder = settings.open_with(Dictionary::from_iter([option])).unwrap();
    let film = (1..).zip(colours).map(|(number, &colour)| {
        let mut picture = Picture::new(FILM_WIDTH, FILM_HEIGHT);
        picture.fill(Area { x: 0, y: 0, width: FILM_WIDTH, height: FILM_HEIGHT }, colour);
        let mut frame = picture.to_frame(Pixel::YUV420P).unwrap();
        frame.set_pts(Some(number.into()));
        encoder.send_frame(&frame).unwrap();
        let mut packet = ffmpeg_next::Packet::empty();
        encoder.receive_packet(&mut packet).unwrap();
        let data = Bytes::copy_from_slice(packet.data().unwrap());
        Frame { tick: number * 6, blank: colour == BLUE, key: packet.is_key(), data }
    });
    Frames { codec, frames: film.collect() }
}

async fn cut(title: Option<&str>, films: &[Frames]) -> (Media, Blobs) {
    let blobs = Store::in_memory().blobs(&"run".parse().unwrap());
    let mut footage = Vec::new();
    for film in films {
        footage.push(Footage {
            label: "speedrunner".into(),
            tape: Key::new("tape".into()),
            ticks: (0, film.frames.len() as u32 * 6),
            frames: blobs.put(film).await.unwrap(),
        });
    }
    match edit(&EditTask { title: title.map(Into::into), footage }, &blobs).await.unwrap() {
        Reply::Done(Output::Media(media)) => (media, blobs),
        reply => panic!("{reply:?}"),
    }
}

/// Every frame of a stored video or picture.
async fn watch(blobs: &Blobs, key: &Key<File>) -> Vec<Video> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, blobs.get_file(key).await.unwrap()).unwrap();
    let mut input = format::input(file.path()).unwrap();
    let context = Context::from_parameters(input.stream(0).unwrap().parameters()).unwrap();
    let mut decoder = context.decoder().video().unwrap();
    let decode = |(_, packet)| {
        let mut frame = Video::empty();
        decoder.send_packet::<ffmpeg_next::Packet>(&packet).unwrap();
        decoder.receive_frame(&mut frame).unwrap();
        frame
    };
    input.packets().map(decode).collect()
}

/// Which of the known colours is at a point, or else the colour itself.
fn colour_at(frame: &Video, x: usize, y: usize) -> Rgb {
    let rgb = convert(frame, Pixel::RGB24, frame.width(), frame.height()).unwrap();
    let pixel: Rgb = rgb.data(0)[y * rgb.stride(0) + x * 3..][..3].try_into().unwrap();
    let is_near = |known: &Rgb| known.iter().zip(pixel).all(|(one, other)| one.abs_diff(other) < 10);
    [RED, BLUE, INK].into_iter().find(is_near).unwrap_or(pixel)
}

fn corners(video: &[Video]) -> Vec<Rgb> {
    video.iter().map(|frame| colour_at(frame, 8, 8)).collect()
}

fn position(file: &[u8], name: &[u8]) -> usize {
    file.windows(name.len()).position(|bytes| bytes == name).unwrap()
}

#[tokio::test]
async fn footage_in_either_codec_becomes_clips_and_one_reel() {
    let colours = [RED, BLUE, BLUE, RED, RED, BLUE];
    let films = [frames(VideoCodec::H264, &colours), frames(VideoCodec::Vp8, &colours)];
    let (media, blobs) = cut(Some("Lantern Run"), &films).await;

    for clip in &media.clips {
        let video = watch(&blobs, &clip.video).await;
        assert_eq!(corners(&video), colours);
        assert_eq!((video[0].format(), video[0].width(), video[0].height()), (Pixel::YUV420P, 640, 360));
        assert_eq!(clip.blank, [(12, 18), (36, 36)]);
    }
    let reel = media.reel.unwrap();
    let one_part = [&[INK; card::FRAMES as usize][..], &colours].concat();
    assert_eq!(corners(&watch(&blobs, &reel).await), one_part.repeat(2));

    let file = blobs.get_file(&reel).await.unwrap();
    assert!(position(&file, b"moov") < position(&file, b"mdat"), "the index must come first");
    let declared_sequences = file[position(&file, b"avcC") + 9] & 0x1f;
    assert_eq!(declared_sequences, 2, "one for the cards and one for the footage");
}

#[tokio::test]
async fn a_sheet_runs_from_the_first_frame_to_the_last() {
    let colours = [&[BLUE][..], &[RED; 41], &[BLUE]].concat();
    let (media, blobs) = cut(None, &[frames(VideoCodec::H264, &colours)]).await;
    let sheet = &watch(&blobs, &media.clips[0].sheet).await[0];
    let tiles: Vec<_> =
        (0..12).map(|tile| colour_at(sheet, 200 + tile % 4 * 396, 160 + tile / 4 * 250)).collect();
    assert_eq!(tiles, [&[BLUE][..], &[RED; 10], &[BLUE]].concat());
    assert_eq!(media.reel, None);
}

#[tokio::test]
async fn footage_without_frames_gets_a_card_and_is_not_called_blank() {
    let (media, blobs) = cut(None, &[Frames::default()]).await;
    assert_eq!(corners(&watch(&blobs, &media.clips[0].video).await), [INK; card::FRAMES as usize]);
    assert_eq!(media.clips[0].blank, []);
    assert_eq!(cut(Some("Nothing"), &[]).await.0, Media::default());
}

#[tokio::test]
async fn any_title_stays_inside_its_card() {
    let film = [frames(VideoCodec::H264, &[RED])];
    let (untitled, _) = cut(Some(""), &film).await;
    for title in ["W".repeat(100_000), "مغامرة 冒险 🦊 z̴̢̛a̷̡l̸go\n\0'%{pts}\u{2029}שלום".to_owned()]
    {
        let (media, blobs) = cut(Some(&title), &film).await;
        assert_ne!(media.reel, untitled.reel);
        let card = &watch(&blobs, &media.reel.unwrap()).await[0];
        assert!((0..360).step_by(20).all(|y| colour_at(card, 600, y) == INK));
    }
}
