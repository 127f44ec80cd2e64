//! The program as a process on Linux: its real memory, signals, and a system that gives it little.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::{Ran, finish};

/// Starts `script` in `folder`, with the program as `sprague`.
fn start(folder: &TempDir, script: &str) -> Child {
    let programs = Path::new(env!("CARGO_BIN_EXE_sprague")).parent().unwrap().display();
    crate::let_children_heed_signals();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("PATH='{programs}':$PATH; {script}")]).current_dir(folder);
    shell.env_remove("MALLOC_ARENA_MAX");
    shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn shell(files: &[(&str, &str)], script: &str) -> Ran {
    finish(start(&folder_with(files), script))
}

fn signal(name: &str, child: &Child) {
    Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap();
}

fn wait_until(is_so: impl Fn() -> bool) {
    assert!((0..6000).any(|_| is_so() || {
        std::thread::sleep(Duration::from_millis(5));
        false
    }));
}

/// A line of a script that builds `source`, in C, into a library that later commands load first.
fn preloading(source: &str) -> String {
    format!(
        "echo '{source}' | cc -shared -fPIC -x c - -o shim.so && export LD_PRELOAD=$PWD/shim.so"
    )
}

#[test]
fn the_whole_process_keeps_to_the_memory_limit() {
    let report = r#"#include <stdio.h>
        #include <sys/resource.h>
        __attribute__((destructor)) void report(void) {
            struct rusage usage; getrusage(RUSAGE_SELF, &usage); fprintf(stderr, "peak %ld", usage.ru_maxrss);
        }"#;
    let sieve = "local big = {} for i = 1, 1000000 do big[i] = false end
                 function moves(n) if n > 0 and not big[n] then move(n - 1) end end";
    let cases: String = (0..30).map(|k| format!("{k} 3\n")).collect();
    let terms =
        (0..200_000).map(|k| format!("take:1,3,{} 5", k + 9)).collect::<Vec<_>>().join(" + ");
    let (terms, graph) = (
        format!("1\n{terms}"),
        format!(
            "digraph {{ {} }}",
            format_args!(
                "{{{0}}} -> {{{0}}}",
                (0..9000).map(|at| format!("v{at} ")).collect::<String>()
            )
        ),
    );
    let files = [("sieve.lua", sieve), ("cases", &cases), ("terms", &terms), ("g.dot", &graph)];
    for (line, code, answers) in [
        ("winner cases --cases eof --case 'k n' --position 'sieve.lua:{k} {n}'", 0, 30),
        ("solve --file terms --json", 3, 1),
        ("solve graph:g.dot a", 3, 0),
        ("period 0.454 0.106 0.104 0.166 --threads 4 --max-seconds 1", 0, 4),
    ] {
        let ran =
            shell(&files, &format!("{}; exec sprague {line} --max-memory 100", preloading(report)));
        let peak: u64 = ran.err.rsplit("peak ").next().unwrap().parse().unwrap();
        assert!(peak <= (100 + 25 + 48) << 10, "{line}: {peak} KiB");
        assert_eq!((ran.code, ran.out.lines().count()), (code, answers), "{line}: {}", ran.err);
    }
}

#[test]
fn the_pages_of_files_are_not_held_against_the_memory_limit() {
    let mapping = preloading(
        r#"#include <fcntl.h>
        #include <sys/mman.h>
        __attribute__((constructor)) void map(void) {
            mmap(0, 64 << 20, PROT_READ, MAP_PRIVATE | MAP_POPULATE, open("large", O_RDONLY), 0);
        }"#,
    );
    let line = "exec sprague value 0.6 200000 --threads 1 --max-memory 10";
    let ran = shell(&[], &format!("truncate -s 64M large; {mapping}; {line}"));
    assert_eq!(ran.answer(), "81\n");
}

#[test]
fn a_small_address_space_gives_a_refusal_and_no_abort() {
    let endless = [("a.lua", "function moves(n) move(n + 1) end")];
    for position in ["wythoff 9000 9000 + 3", "a.lua 1", "kayles 90 90 90 + turtles 4 7 --misere"] {
        let ran = shell(&endless, &format!("ulimit -v 200000; exec sprague solve {position}"));
        ran.refuses(3, &["the system allows no more"]);
    }
    shell(&[], "ulimit -v 200000; exec sprague solve wythoff 900 900 + 3").answer();
    // Near these caps, the block that a table reserves would just fit, and leave no room for the rest.
    let (cases, line) =
        ([("cases", "1 500000\n1 1000000\n")], "exec sprague count cases --game 0.454 --threads 2");
    let expected = shell(&cases, line).answer();
    for cap in (50_000..=66_000).step_by(2000) {
        assert_eq!(shell(&cases, &format!("ulimit -v {cap}; {line}")).answer(), expected, "{cap}");
    }
}

#[test]
fn threads_leave_a_small_address_space_to_the_work() {
    let under = |mib: u32, line: &str| {
        shell(&[], &format!("ulimit -v {}; exec sprague {line}", mib << 10)).answer()
    };
    for line in ["value cram 5x8", "period 0.16 0.56 0.127 0.77 0.07 0.45 0.156 0.356 0.644 0.165"]
    {
        let expected = crate::run(line).answer();
        for mib in [200, 300, 400, 500] {
            assert_eq!(under(mib, &format!("{line} --threads 16")), expected, "{line}, {mib}");
        }
    }
    // At one of these caps, 64 MiB for each of two threads would just fit.
    for mib in (140..170).step_by(2) {
        assert!(under(mib, "period 0.16 --threads 2").contains("period 149459"), "{mib}");
    }
}

#[test]
fn a_small_address_space_changes_no_argument_and_no_input() {
    let script = r#"printf '3\n5 7 9\n' | sprague count
        sprague check -- sh -c 'printf "[%s]" "$@" > words' sh '' "$(printf 'a \377')" '' > /dev/null
        od -An -c words"#;
    let [free, capped] = ["true", "ulimit -v 500000"]
        .map(|first| shell(&[], &format!("{first}; {script}")).answer());
    assert_eq!(free.replace([' ', '\n'], ""), "1[][a377][]");
    assert_eq!(capped, free);
}

#[test]
fn the_arenas_follow_the_cap_unless_the_user_has_set_them() {
    let probe = "sprague check -- sh -c 'echo $MALLOC_ARENA_MAX > seen' > /dev/null; cat seen";
    for (first, arenas) in [
        ("ulimit -v 500000", "1\n"),
        ("ulimit -v 3500000", "4\n"),
        ("ulimit -v 500000; export MALLOC_ARENA_MAX=2", "2\n"),
    ] {
        let script = format!("{first}; {probe}");
        assert_eq!(shell(&[], &script).answer(), arenas, "{first}");
    }
}

#[test]
fn a_program_that_cannot_start_again_still_bears_a_closed_pipe() {
    let refusing = preloading("int execvp() { return -1; }");
    let script = format!(
        "{refusing}; ulimit -v 500000; (sprague table kayles --to 1e6; echo $? > code) | true; cat code"
    );
    assert_eq!(shell(&[], &script).answer(), "0\n");
}

#[test]
fn it_works_without_threads_and_without_locks() {
    let shim = preloading(
        "#include <errno.h>
        int pthread_create() { return EAGAIN; }
        int flock() { errno = ENOLCK; return -1; }",
    );
    let rules = [("a.lua", "function moves(n) if n > 0 then move(n - 1) end end")];
    for line in [
        "period 0.77 0.16 --threads 2",
        "solve a.lua 5",
        "table 0.6 --to 9000 --summary --checkpoint a",
    ] {
        let [plain, starved] = ["true", &shim]
            .map(|first| shell(&rules, &format!("{first}; sprague {line}")).answer());
        assert_eq!(starved, plain);
    }
    shell(&[], &format!("{shim}; sprague check -- true")).refuses(3, &["no thread"]);
}

#[test]
fn time_spent_suspended_does_not_count() {
    let source = "function moves(n) print('busy') for _ = 1, 2e7 do end end";
    let folder = folder_with(&[("a.lua", source)]);
    // As on a busy machine, the thread that keeps the clock starts late.
    let late = preloading(
        "#include <poll.h>
        int nanosleep() { poll(0, 0, 200); return 0; }
        int clock_nanosleep() { return nanosleep(); }",
    );
    let child =
        start(&folder, &format!("{late}; exec sprague solve a.lua 1 --max-seconds 16 2> said"));
    wait_until(|| std::fs::read(folder.path().join("said")).is_ok_and(|said| !said.is_empty()));
    signal("STOP", &child);
    std::thread::sleep(Duration::from_millis(5500));
    signal("CONT", &child);
    finish(child).answer();
}

#[test]
fn a_signal_ends_the_program_under_test_and_saves_the_checkpoint() {
    for name in ["TERM", "HUP"] {
        let folder = folder_with(&[]);
        let child = start(
            &folder,
            "exec sprague check --timeout 60 -- sh -c 'echo $$ > pid; exec sleep 60'",
        );
        let pid = || std::fs::read_to_string(folder.path().join("pid")).unwrap_or_default();
        wait_until(|| pid().ends_with('\n'));
        signal(name, &child);
        assert_eq!(finish(child).code, -1);
        assert!(!Path::new("/proc").join(pid().trim()).exists());

        let child = start(&folder, "exec sprague table 0.6 --to 1e8 --summary --checkpoint a");
        wait_until(|| folder.path().join("a").exists());
        signal(name, &child);
        finish(child).refuses(-1, &["saved a"]);
    }
    let folder = folder_with(&[]);
    let child =
        start(&folder, "trap '' HUP; exec sprague table 0.6 --to 3e5 --summary --checkpoint a");
    wait_until(|| folder.path().join("a").exists());
    signal("HUP", &child);
    finish(child).answer();
}

#[test]
fn a_right_program_passes_though_it_leaves_its_output_open() {
    let program = "sh -c 'setsid sleep 3 & sprague count; sleep 0.1'";
    shell(&[], &format!("sprague check --random 0 --per-run 9999 -- {program}")).answer();
}

#[test]
fn a_plot_that_cannot_be_written_leaves_the_old_one() {
    let script = "trap '' XFSZ; ulimit -f 4; sprague table wythoff --to 99 --plot a.png; echo $?; cat a.png; ls -A";
    assert_eq!(shell(&[("a.png", "old\n")], script).out, "2\nold\na.png\n");
    for path in ["/proc/a.png", "folder.png"] {
        let script = format!("mkdir folder.png; sprague table officers --to 1e9 --plot {path}");
        shell(&[], &script).refuses(2, &["cannot write"]);
    }
}

#[test]
fn ctrl_c_is_died_of_unless_it_is_ignored() {
    let folder = folder_with(&[]);
    let child = start(&folder, "exec sprague table 0.6 --to 1e8 --summary --checkpoint a");
    wait_until(|| folder.path().join("a").exists());
    signal("INT", &child);
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.signal(), Some(2));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("saved a"));

    let child =
        start(&folder, "trap '' INT; exec sprague table 0.6 --to 3e5 --summary --checkpoint b");
    wait_until(|| folder.path().join("b").exists());
    signal("INT", &child);
    finish(child).answer();
}

#[test]
fn the_program_under_test_pauses_and_quits_with_sprague() {
    let folder = folder_with(&[]);
    let script = "exec sprague check --timeout 60 -- sh -c 'echo $$ > pid; exec sleep 60'";
    let child = start(&folder, &format!("ulimit -c 0; {script}"));
    let pid = || std::fs::read_to_string(folder.path().join("pid")).unwrap_or_default();
    wait_until(|| pid().ends_with('\n'));
    let both =
        [pid().trim().to_owned(), child.id().to_string()].map(|id| format!("/proc/{id}/stat"));
    let is_stopped = |stat: &String| std::fs::read_to_string(stat).unwrap().contains(") T ");
    signal("TSTP", &child);
    wait_until(|| both.iter().all(is_stopped));
    signal("CONT", &child);
    wait_until(|| !both.iter().any(is_stopped));
    signal("QUIT", &child);
    assert_eq!(child.wait_with_output().unwrap().status.signal(), Some(3));
    assert!(!Path::new(&both[0]).exists());
}

#[test]
fn a_link_to_a_file_that_is_not_there_yet_stays_a_link() {
    for option in ["--checkpoint", "--plot"] {
        let script = format!(
            "mkdir d; ln -s d/b.svg a.svg; ln -s c.svg d/b.svg
             sprague table 0.6 --to 99 {option} a.svg >/dev/null && test -L a.svg -a -L d/b.svg -a -s d/c.svg"
        );
        shell(&[], &script).answer();
        let circle = format!("ln -s a.svg a.svg; sprague table 0.6 --to 99 {option} a.svg");
        shell(&[], &circle).refuses(2, &["a.svg"]);
    }
}

#[test]
fn a_leftover_draft_does_not_stop_a_checkpoint() {
    shell(&[], "touch a.$$.new; exec sprague table 0.6 --to 99 --checkpoint a").answer();
}

#[test]
fn a_period_that_is_not_found_names_the_limit_that_stopped_it() {
    for (options, advice) in [
        ("0.6 --max-seconds 0.1", "--max-seconds looks"),
        ("take:1,900000000 --max-memory 1", "--max-memory looks"),
        ("take:1,900000000 take:2,900000000 --max-memory 1", "--max-memory looks"),
    ] {
        let said = shell(&[], &format!("sprague period {options}")).answer();
        assert!(said.contains(advice) && !said.contains("--to"), "{said}");
    }
}
