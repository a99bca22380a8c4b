//! The `train` command.

use crate::Sandbox;

#[test]
fn each_step_of_the_loop_takes_a_seed_and_feeds_the_next() {
    let sandbox = Sandbox::new();
    let run = |arguments: &str| {
        let run = sandbox.run(&format!("train {arguments}"));
        assert_eq!(run.status, Some(0), "{run:?}");
        run.out
    };
    for (seed, file) in [(9, "first"), (9, "again"), (10, "other")] {
        run(&format!("games nodes=100 --games 40 --seed {seed} --output {file}"));
    }
    assert_eq!(sandbox.read("first"), sandbox.read("again"));
    assert_ne!(sandbox.read("first"), sandbox.read("other"));

    run("fit first other --output new.bin --epochs 1 --seed 9");
    let duel = run("duel weights=new.bin,nodes=100 nodes=100 --pairs 2 --seed 9");
    assert!(duel.contains("Elo"), "{duel}");
    let margins = run("tune nodes=100 --pairs 2 --seed 9");
    assert!(margins.contains("window="), "{margins}");
}
