//! JetStream set-up and the one worker loop.
