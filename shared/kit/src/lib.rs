//! Templates and their bounded scripts.
