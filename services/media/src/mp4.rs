//! Copies H.264 packets into an MP4 file that can play while it downloads.

use std::collections::BTreeSet;

use anyhow::Result;
use ffmpeg_next::packet::Flags;
use ffmpeg_next::{Dictionary, format};
use playproof_proto::FRAMES_PER_SECOND;

use crate::codec::{self, Packet};

const START_CODE: [u8; 3] = [0, 0, 1];
const SEQUENCE_PARAMETERS: u8 = 7;
const PICTURE_PARAMETERS: u8 = 8;
const KEY_SLICE: u8 = 5;

pub fn write(packets: &[Packet]) -> Result<Vec<u8>> {
    // Moving the index to the front rereads the output, so it has to be a file.
    let file = tempfile::NamedTempFile::new()?;
    let mut output = format::output_as(file.path(), "mp4")?;
    let frame_time = (1, FRAMES_PER_SECOND as i32);
    output.add_stream_with(&*codec::h264_settings()?)?.set_time_base(frame_time);
    output.write_header_with(Dictionary::from_iter([("movflags", "faststart")]))?;
    let time_base = output.stream(0).expect("the stream was just added").time_base();

    for (index, packet) in (0..).zip(packets) {
        // The muxer declares the parameter sets that it finds in the first packet. Some players read no
        // others, and a reel has two encoders' sets.
        let declarations = if index == 0 { parameter_sets(packets) } else { Vec::new() };
        let mut copy = ffmpeg_next::Packet::copy(&[&declarations[..], &packet.data].concat());
        copy.set_flags(if packet.key { Flags::KEY } else { Flags::empty() });
        copy.set_pts(Some(index));
        copy.set_dts(Some(index));
        copy.set_duration(1);
        copy.rescale_ts(frame_time, time_base);
        copy.write(&mut output)?;
    }
    output.write_trailer()?;
    drop(output);
    Ok(std::fs::read(file.path())?)
}

/// The parameter sets that later key frames have and the first lacks, each once, in Annex B form.
fn parameter_sets(packets: &[Packet]) -> Vec<u8> {
    let mut keys = packets.iter().filter(|packet| packet.key).map(|packet| parameter_sets_of(&packet.data));
    let first = keys.next().unwrap_or_default();
    let others: BTreeSet<_> = keys.flatten().filter(|set| !first.contains(set)).collect();
    others.into_iter().flat_map(|set| [&[0][..], &START_CODE, set].concat()).collect()
}

fn parameter_sets_of(mut data: &[u8]) -> Vec<&[u8]> {
    let find_start = |data: &[u8]| data.windows(START_CODE.len()).position(|bytes| bytes == START_CODE);
    let mut sets = Vec::new();
    while let Some(start) = find_start(data) {
        data = &data[start + START_CODE.len()..];
        match data.first().map(|header| header & 0x1f) {
            Some(SEQUENCE_PARAMETERS | PICTURE_PARAMETERS) => {
                let unit = &data[..find_start(data).unwrap_or(data.len())];
                sets.push(unit.strip_suffix(&[0]).unwrap_or(unit));
            }
            Some(KEY_SLICE) => break,
            _ => {}
        }
    }
    sets
}
