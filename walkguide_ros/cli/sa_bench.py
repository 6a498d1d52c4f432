"""walkguide eval sa-bench"""

import argparse
import re
import time
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from walkguide_ros.cli.cases import add_cases, open_cases
from walkguide_ros.cli.data import SCENE_RECIPE
from walkguide_ros.cli.options import add_settings, settings_of, whole
from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import digest_of, shipped
from walkguide_ros.training.recipe import Split
from walkguide_ros.vlm.chats import is_url
from walkguide_ros.vlm.compiled.store import source_of, stamp_of

if TYPE_CHECKING:
    from walkguide_ros.evaluation.cases import Flaw
    from walkguide_ros.evaluation.sa_bench.records import Answer
    from walkguide_ros.evaluation.sa_bench.run import Source
    from walkguide_ros.evaluation.text_scores import Scorer

BERT = "google-bert/bert-base-uncased"
"""The one that SA-VLM's authors score with."""


def add_eval(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", type=Path, nargs="?", metavar="DATA", help="The folder that holds the pictures.")
    add("--recipe", type=Path, default=shipped(SCENE_RECIPE))
    add("--split", choices=get_args(Split), help="Of our own cases. Default: development.")
    add_cases(parser)
    add("--pictures", type=whole(1), metavar="N", help="At most N real and N simulated pictures.")
    add(
        "--part",
        type=_part,
        default=(1, 1),
        metavar="I/N",
        help="One of N runs that share the work.",
    )
    add("--blind", action="store_true", help="Also ask with shuffled pictures.")
    add("--mirror", action="store_true", help="Also ask with the picture and the goal mirrored.")

    add = parser.add_argument_group("the source of guidance").add_argument
    add("--source", choices=("savlm", "six-queries", "describer"), default="savlm")
    add(
        "--vlm",
        default="",
        help="A hub name, a folder (compiled or not) or a server's URL. Default: models/savlm.",
    )
    add("--served-model", default="", metavar="NAME", help="The model to ask a server for.")
    add(
        "--constrained",
        action=argparse.BooleanOptionalAction,
        help="Hold a checkpoint to the format. Default: on for ours, and for untuned bases.",
    )
    add("--batch", type=whole(1), default=1, metavar="N", help="A checkpoint's answers at once.")
    add(
        "--timeout",
        type=float,
        default=120,
        metavar="SECONDS",
        help="For a server's answer. Default: 120.",
    )
    add("--name", default="", help="What the tables call this source.")

    add = parser.add_argument_group("answers and scores").add_argument
    add(
        "--answers",
        type=Path,
        metavar="FILE.jsonl",
        help="Save here, and resume from here. Default: a new file in runs/.",
    )
    add(
        "--saved", type=Path, nargs="+", metavar="FILE.jsonl", help="Score these, in place of DATA."
    )
    add("--no-text-scores", action="store_true", help="Leave out METEOR and ROUGE-L.")
    add(
        "--bertscore",
        nargs="?",
        const=BERT,
        metavar="MODEL",
        help=f"Add BERTScore, with this model or {BERT}.",
    )
    add("--judge", metavar="URL", help="Add the LLM judge, on this OpenAI-compatible server.")
    add("--judge-model", default="", metavar="NAME")
    add("--report", type=Path, metavar="FILE.html", help="With the worst cases.")
    add_settings(parser, "model", "camera")
    parser.set_defaults(job=_score)


def _score(args: argparse.Namespace) -> None:
    from walkguide_ros.evaluation.report import write_report
    from walkguide_ros.evaluation.sa_bench.records import read_saved
    from walkguide_ros.evaluation.sa_bench.tables import flaw_table, tables
    from walkguide_ros.evaluation.sa_bench.worst import galleries

    if bool(args.data) == bool(args.saved) or (args.saved and args.answers):
        raise WalkguideError("give either DATA, to ask a source, or --saved, to score its answers")
    new = Path(f"runs/sa-bench-{time.strftime('%Y%m%d-%H%M%S')}.jsonl")
    path = args.saved[0] if args.saved else args.answers or new
    scorers = _scorers(args, path.with_suffix(".judge.jsonl"))
    answers, flaws = read_saved(args.saved) if args.saved else _ask(args, path)
    if (troubles := flaw_table(flaws, answers)).rows:
        print(troubles.markdown())
    parts = []
    for table in tables(answers, scorers):
        print(table.markdown(), flush=True)
        parts.append(table)
    if args.report:
        parts += [flaw_table(flaws, answers, None)] if troubles.rows else []
        write_report(args.report, "walkguide eval sa-bench", [*parts, *galleries(answers)])


def _ask(args: argparse.Namespace, path: Path) -> tuple[list["Answer"], list["Flaw"]]:
    from walkguide_ros.evaluation.sa_bench.questions import questions_of, truths_of
    from walkguide_ros.evaluation.sa_bench.run import answer_all
    from walkguide_ros.training.layouts import Mount

    is_checkpoint = args.source == "savlm" and not is_url(args.vlm)
    if not is_checkpoint and (args.constrained is not None or args.batch > 1):
        raise WalkguideError("--constrained and --batch are for a checkpoint with --source savlm")
    if args.source == "describer" and args.vlm:
        raise WalkguideError("the describer takes no --vlm")
    mount = Mount.of(settings_of(args))
    cases, flaws = open_cases(args)
    truths, unreadable = truths_of(cases, mount, args.pictures, args.part)
    if not truths:
        raise WalkguideError(unreadable[0].detail if unreadable else "this part has no picture")
    questions, unshuffled = questions_of(truths, args.blind, args.mirror)
    flaws += unreadable + unshuffled
    known_as = args.name or _name(args), _weights(args)
    return answer_all(questions, flaws, *known_as, lambda: _source(args), args.batch, path), flaws


def _weights(args: argparse.Namespace) -> str:
    """What the answers depend on, as far as this machine can see it."""
    if args.source != "describer":
        return stamp_of(source_of("savlm", args.vlm))
    settings = settings_of(args)
    chosen = zlib.crc32(settings.model_dump_json(exclude={"model"}).encode())
    return f"{digest_of([Path(settings.model.path or shipped('models/scene.onnx'))])}-{chosen:08x}"


def _name(args: argparse.Namespace) -> str:
    model = re.sub(r"(?<=://)[^/]*@|\?.*", "", args.vlm) if is_url(args.vlm) else args.vlm
    scene_model = getattr(args, "model.path") if args.source == "describer" else ""
    parts = [
        args.source,
        model,
        scene_model,
        args.served_model,
        {True: "constrained", False: "unconstrained"}.get(args.constrained),
    ]
    return " ".join(filter(None, parts))


def _source(args: argparse.Namespace) -> "Source":
    from walkguide_ros.evaluation.sa_bench.run import describing, narrating
    from walkguide_ros.pipeline import Guide
    from walkguide_ros.vlm.queries import SixQueries
    from walkguide_ros.vlm.server_narrator import ServerNarrator

    settings, is_six = settings_of(args), args.source == "six-queries"
    if args.source == "describer":
        return describing(Guide(settings))
    if is_url(args.vlm):
        from walkguide_ros.vlm.server import Server

        server = Server(args.vlm, args.served_model, args.timeout)
        return narrating(SixQueries(server) if is_six else ServerNarrator(server))
    from walkguide_ros.vlm.savlm.model import SaVlm

    model = SaVlm(args.vlm, settings.model.threads, args.constrained, settings.model.backend)
    return narrating(SixQueries(model) if is_six else model)


def _scorers(args: argparse.Namespace, verdicts: Path) -> dict[str, "Scorer"]:
    """Made before anything is asked, so that what is missing is found at once."""
    from walkguide_ros.evaluation import judge, text_scores

    scorers: dict[str, Scorer] = {}
    if not args.no_text_scores:
        scorers = {"METEOR": text_scores.meteor_scores, "ROUGE-L": text_scores.rouge_l_scores}
        for scorer in scorers.values():
            scorer([], [])
    if args.bertscore:
        scorers["BERTScore"] = text_scores.BertScore(args.bertscore)
    if args.judge:
        from walkguide_ros.vlm.server import Server

        server = Server(args.judge, args.judge_model, args.timeout, judge.KEY_VARIABLE)
        scorers["LLM judge"] = judge.Judge(server, verdicts)
    return scorers


def _part(text: str) -> tuple[int, int]:
    index, _, count = text.partition("/")
    if not (index.isdecimal() and count.isdecimal() and 1 <= int(index) <= int(count)):
        raise argparse.ArgumentTypeError(f"{text} is not a part, such as 1/4")
    return int(index), int(count)
