use playproof_browser::rollout::{Change, Detail, Held, Hold, Method, Opening, Rollout, Simulator};

use super::*;

#[tokio::test]
async fn snapshots_and_replays_give_the_same_looks_and_stop_at_a_death() {
    let game = platformer(PIT, json!({}));
    let mut results = Vec::new();
    for method in [Method::Snapshots, Method::Replays] {
        let opening = Opening { tape: Tape { ticks: 2, ..Tape::default() }, method, key_delay: 0 };
        let mut sim = Simulator::open(&game, opening).await.unwrap();
        let [right, jump] = ["right", "jump"].map(|name| sim.keymap().held(name).unwrap());
        let run = |held: Held, holds| vec![Hold { held, ticks: 10 }; holds];
        let near_gem = sim.start().after(&run(right, 2));
        let rollouts = [
            Rollout::new(&near_gem, run(right, 20)),
            Rollout { until_landed: true, ..Rollout::new(&near_gem, run(jump, 20)) },
        ];
        let outcomes = sim.run(&rollouts, Detail::Holds).await.unwrap();
        let [fall, hop] = [0, 1].map(|index| outcomes[index].looks.clone());
        assert!(
            fall[0].changes.iter().any(
                |change| matches!(*change, Change::Taken(item) if sim.catalog().items[item].id == "0:5,4")
            )
        );
        assert!(fall.len() < 20 && fall.last().unwrap().died && fall.last().unwrap().before.x > 10.0);
        assert_eq!(
            hop.iter().map(|look| look.player.grounded).collect::<Vec<_>>(),
            [false, false, false, false, true]
        );

        assert_eq!(
            sim.run(&[Rollout::new(&near_gem, run(jump, 2))], Detail::Ticks).await.unwrap()[0].looks.len(),
            20
        );
        let end = near_gem.after(&run(right | jump, 2));
        assert_eq!(replay(&game, &sim.tape(&end)).await.end, Some(sim.inspect(&end).await.unwrap().0));
        results.push(outcomes);
    }
    assert_eq!(results[0], results[1]);
}
