//! The lit test runner.
