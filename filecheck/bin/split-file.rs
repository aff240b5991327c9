fn main() -> std::process::ExitCode {
    relit_support::stamp!();
    relit_support::run_as_process(relit_filecheck::tools::split_file)
}
