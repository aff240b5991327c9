fn main() -> std::process::ExitCode {
    relit_support::run_as_process(relit_opt::run)
}
