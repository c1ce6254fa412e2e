//! The engine's tests, built as one binary.
