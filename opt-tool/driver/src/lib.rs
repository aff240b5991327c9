//! The command line of opt-tool.
