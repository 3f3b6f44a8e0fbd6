//! Clips, the reel and contact sheets.
