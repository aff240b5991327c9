fn main() -> std::process::ExitCode {
    relit_support::stamp!();
    relit_support::grow_heap_in_large_steps();
    relit_support::run_as_process(relit_opt::run)
}
