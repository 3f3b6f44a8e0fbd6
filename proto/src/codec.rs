//! The one encoding of messages and stored values: MessagePack with named fields, behind a format version.

use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

/// Raise this, and add a migration, when a released type changes in a way that serde defaults cannot absorb.
pub const FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    #[error("it has format {0} and this Playproof reads format {FORMAT}; upgrade Playproof")]
    OtherFormat(u32),
    #[error("it is damaged: {0}")]
    Damaged(#[from] rmp_serde::decode::Error),
}

pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    rmp_serde::to_vec_named(&(FORMAT, value)).expect("plain data always encodes")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, DecodeError> {
    match rmp_serde::from_slice(bytes) {
        Ok((FORMAT, value)) => Ok(value),
        Ok((other, _)) => Err(DecodeError::OtherFormat(other)),
        Err(error) => match rmp_serde::from_slice::<(u32, IgnoredAny)>(bytes) {
            Ok((other, _)) if other != FORMAT => Err(DecodeError::OtherFormat(other)),
            _ => Err(error.into()),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_format_is_named_whatever_its_shape() {
        let newer = rmp_serde::to_vec(&(FORMAT + 1, "another shape")).unwrap();
        assert!(matches!(decode::<u32>(&newer), Err(DecodeError::OtherFormat(_))));
        assert!(matches!(decode::<u32>(b"\x92"), Err(DecodeError::Damaged(_))));
        assert_eq!(decode::<u32>(&encode(&7)).unwrap(), 7);
    }
}
