"""The training loop. It resumes exactly, because all randomness derives from the seed and the step."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

import torch
from accelerate import Accelerator
from datasets import Dataset
from torch import Tensor, nn
from transformers import PreTrainedModel

from argframe.errors import InputError
from argframe.models.adapters import add_adapter, save_and_merge_adapter
from argframe.models.averaging import (
    NamedWeights,
    add_to_mean,
    copy_weights,
    get_trainable_weights,
    set_weights,
    swap_weights,
)
from argframe.models.batching import (
    IGNORED,
    Batch,
    Encoded,
    collate_examples,
    pack_indices,
    pack_pairs,
    plan_epoch_batches,
)
from argframe.models.checkpoints import Checkpoints
from argframe.models.devices import get_compute_dtype, get_device, get_token_budget, resolve_precision
from argframe.models.loading import Tokenizer
from argframe.models.optimizations.cuda_graphs import Graphs, can_record
from argframe.models.records import ADAPTER_DIRECTORY, HISTORY_FILE, Epoch, History
from argframe.models.schedule import compute_learning_rate, should_stop
from argframe.models.settings import Precision, TrainingSettings
from argframe.models.tracking import LogValues, Tracker, open_tracker
from argframe.progress import track_progress
from argframe.records import write_record
from argframe.row_counts import RowCounts
from argframe.seeds import derive_seed

Objective = Callable[[nn.Module, Batch], Tensor]
"""A batch's loss, summed over its labels. For an encoder-decoder, it must support `is_recording`."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class TrainingRun:
    """The parameters that are common to all trainings."""

    seed: int
    precision: Precision
    checkpoints: Checkpoints
    output: Path
    tracker: Tracker | None = None


@dataclass
class TrainerState:
    """The progress of a training, as stored in its checkpoint."""

    batch: int = 0
    """The index of the next batch in the current epoch."""
    step_losses: list[float] = field(default_factory=list)
    train_losses: list[float] = field(default_factory=list)
    dev_losses: list[float] = field(default_factory=list)
    best_weights: NamedWeights = field(default_factory=dict)
    mean_weights: NamedWeights = field(default_factory=dict)
    """Empty without `average_weights`."""

    @property
    def step(self) -> int:
        return len(self.step_losses)


class Trainer:
    def __init__(
        self,
        model: PreTrainedModel,
        tokenizer: Tokenizer,
        objective: Objective,
        settings: TrainingSettings,
        run: TrainingRun,
        record_classifier: bool = False,
    ) -> None:
        """`record_classifier` lets a classifier use CUDA graphs. Its objective must skip `IGNORED` rows."""
        self._accelerator = Accelerator(cpu=get_device().type == "cpu")
        self._model = model
        self._adapted_model = add_adapter(model, settings.lora) if settings.lora else None
        if settings.gradient_checkpointing:
            model.activation_checkpointing_enable({"use_reentrant": False})
        self._parallel_model = self._accelerator.prepare(model)
        self._optimizer = torch.optim.AdamW(
            get_trainable_weights(model).values(), weight_decay=settings.weight_decay, fused=True
        )
        self._tokenizer = tokenizer
        self._objective = objective
        self._settings = settings
        self._run = run
        self._dtype = get_compute_dtype(run.precision)
        self._token_budget = get_token_budget(self._dtype)
        self._saved_at = time.monotonic()
        recordable = not settings.lora and can_record(self._parallel_model, record_classifier)
        self._graphs = Graphs(model, self._optimizer) if recordable else None

    def fit(self, train: Dataset, dev: Dataset, row_counts: RowCounts) -> None:
        """Train, and save the weights of the best dev loss, with the tokenizer and the history."""
        state = self._restore_state()
        tracker = self._run.tracker if self._accelerator.is_main_process else None
        with open_tracker(tracker, self._run.output, is_resumed=state.step > 0) as log_values:
            while not should_stop(self._settings, state.dev_losses, state.step - state.batch):
                self._train_epoch(train, state, log_values)
                with swap_weights(self._model, state.mean_weights) if state.mean_weights else nullcontext():
                    self._finish_epoch(state, self._compute_dev_loss(dev))
                log_values({"dev_loss": state.dev_losses[-1]}, state.step)
        if self._accelerator.is_main_process:
            self._save_model(state, row_counts)
        self._accelerator.wait_for_everyone()

    def _train_epoch(self, train: Dataset, state: TrainerState, log_values: LogValues) -> None:
        epoch = len(state.dev_losses)
        lengths = [len(ids) for ids in train["input_ids"]]
        batches = plan_epoch_batches(lengths, self._settings, derive_seed(self._run.seed, "epoch", epoch))
        total_steps = len(batches) * self._settings.max_epochs
        self._set_training_mode()
        for batch in track_progress(batches[state.batch :], f"epoch {epoch + 1}"):
            learning_rate = compute_learning_rate(self._settings, state.step, epoch, total_steps)
            state.step_losses.append(
                self._update_weights([train[index] for index in batch], learning_rate, state.step)
            )
            state.batch += 1
            log_values({"train_loss": state.step_losses[-1], "learning_rate": learning_rate}, state.step)
            if self._settings.average_weights:
                add_to_mean(state.mean_weights, self._model, state.step)
            if time.monotonic() - self._saved_at >= self._run.checkpoints.every_seconds:
                self._save_checkpoint(state)

    def _set_training_mode(self) -> None:
        """A frozen encoder has nothing to regularise, and runs faster without dropout."""
        self._parallel_model.train()
        if self._model.config.is_encoder_decoder and not get_trainable_weights(self._model.get_encoder()):
            self._model.get_encoder().eval()

    def _update_weights(self, examples: Sequence[Encoded], learning_rate: float, step: int) -> float:
        """Take one optimiser step on the mean loss of `examples`, accumulated over passes and processes."""
        seed = derive_seed(self._run.seed, "step", step, self._accelerator.process_index)
        loss = self.retry_on_out_of_memory(lambda: self._accumulate_gradients(examples, seed))
        if self._settings.clip_norm is not None:
            nn.utils.clip_grad_norm_(self._model.parameters(), self._settings.clip_norm)
        self._optimizer.param_groups[0]["lr"] = learning_rate
        self._optimizer.step()
        (self._graphs or self._optimizer).zero_grad()
        return float(self._accelerator.reduce(loss, "mean"))

    def retry_on_out_of_memory(self, accumulate: Callable[[], Tensor]) -> Tensor:
        """Retry `accumulate` without CUDA graphs, then with halved token budgets. The changes persist."""
        while True:
            try:
                return accumulate()
            except torch.OutOfMemoryError:
                # One process cannot retry while the others wait for its gradients.
                if self._token_budget == 1 or self._accelerator.num_processes > 1:
                    raise
            self._optimizer.zero_grad()
            if self._graphs:
                self._graphs = None
                logger.info("out of memory; continuing without CUDA graphs")
            else:
                self._token_budget //= 2
                logger.info("out of memory; the budget of a pass is now %d tokens", self._token_budget)

    def _accumulate_gradients(self, examples: Sequence[Encoded], seed: int) -> Tensor:
        torch.manual_seed(seed)
        local_examples = self._select_local_examples(examples)
        # Gradients are averaged over the processes, so a process without examples must still run a pass.
        weight = self._accelerator.num_processes / _count_labels(examples) if local_examples else 0.0
        passes = self._split_into_passes(local_examples or examples[:1])
        total = torch.zeros((), device=get_device())
        for batch in passes:
            is_last = batch is passes[-1]
            with nullcontext() if is_last else self._accelerator.no_sync(self._parallel_model):
                total += (
                    self._graphs.replay_backward(self._run_backward_pass, batch, weight)
                    if self._graphs
                    else self._run_backward_pass(batch, weight)
                )
        return total

    def _run_backward_pass(self, batch: Batch, weight: Tensor | float) -> Tensor:
        with self._enable_autocast():
            loss = self._objective(self._parallel_model, batch) * weight
        self._accelerator.backward(loss)
        return loss.detach()

    def _compute_dev_loss(self, dev: Dataset) -> float:
        examples = dev.to_list()
        self._parallel_model.eval()
        total = self.retry_on_out_of_memory(lambda: self._sum_losses(examples))
        return float(self._accelerator.reduce(total, "sum")) / _count_labels(examples)

    def _sum_losses(self, examples: Sequence[Encoded]) -> Tensor:
        lengths = [len(example["input_ids"]) for example in examples]
        total = torch.zeros((), device=get_device())
        with torch.no_grad(), self._enable_autocast():
            # Passes larger than those of an update would raise the job's peak memory.
            for group in plan_epoch_batches(lengths, self._settings, self._run.seed):
                for batch in self._split_into_passes(
                    self._select_local_examples([examples[index] for index in group])
                ):
                    total += self._objective(self._model, batch)
        return total

    def _finish_epoch(self, state: TrainerState, dev_loss: float) -> None:
        epoch = len(state.dev_losses) + 1
        if not math.isfinite(dev_loss):
            raise InputError(f"The dev loss is {dev_loss} after epoch {epoch}. Lower the learning_rate.")
        if dev_loss < min(state.dev_losses, default=math.inf):
            state.best_weights = copy_weights(self._model)
        state.train_losses.append(fmean(state.step_losses[-state.batch :]))
        state.dev_losses.append(dev_loss)
        state.batch = 0
        logger.info("epoch %d: train loss %.4f, dev loss %.4f", epoch, state.train_losses[-1], dev_loss)

    def _select_local_examples(self, examples: Sequence[Encoded]) -> Sequence[Encoded]:
        return examples[self._accelerator.process_index :: self._accelerator.num_processes]

    def _split_into_passes(self, examples: Sequence[Encoded]) -> list[Batch]:
        lengths = [len(example["input_ids"]) for example in examples]
        if self._model.config.is_encoder_decoder:
            groups = pack_pairs(lengths, [len(example["labels"]) for example in examples], self._token_budget)
        else:
            groups = pack_indices(range(len(examples)), lengths, self._token_budget)
        return [
            collate_examples([examples[index] for index in group], self._tokenizer.pad_token_id)
            for group in groups
        ]

    def _enable_autocast(self) -> AbstractContextManager[object]:
        return torch.autocast(get_device().type, torch.bfloat16, enabled=self._dtype == torch.bfloat16)

    def _save_checkpoint(self, state: TrainerState) -> None:
        if self._accelerator.is_main_process:
            checkpoint = {
                "model": get_trainable_weights(self._model),
                "optimizer": self._optimizer.state_dict(),
            }
            self._run.checkpoints.save_state(checkpoint | {"state": vars(state)})
        self._saved_at = time.monotonic()

    def _restore_state(self) -> TrainerState:
        checkpoint = self._run.checkpoints.load_state()
        if checkpoint is None:
            return TrainerState()
        set_weights(self._model, checkpoint["model"])
        self._optimizer.load_state_dict(checkpoint["optimizer"])
        state = TrainerState(**checkpoint["state"])
        logger.info("resuming at step %d", state.step)
        return state

    def _save_model(self, state: TrainerState, row_counts: RowCounts) -> None:
        set_weights(self._model, state.best_weights)
        if self._adapted_model:
            save_and_merge_adapter(self._adapted_model, self._run.output / ADAPTER_DIRECTORY)
        self._model.save_pretrained(self._run.output)
        self._tokenizer.save_pretrained(self._run.output)
        losses = zip(state.train_losses, state.dev_losses, strict=True)
        history = History(
            precision=resolve_precision(self._run.precision),
            epochs=[Epoch(train_loss=train, dev_loss=dev) for train, dev in losses],
            best_epoch=state.dev_losses.index(min(state.dev_losses)) + 1,
            examples=row_counts,
            step_losses=[round(loss, 4) for loss in state.step_losses],
        )
        write_record(self._run.output / HISTORY_FILE, history)


def _count_labels(examples: Sequence[Encoded]) -> int:
    return sum(int((torch.tensor(example["labels"]) != IGNORED).sum()) for example in examples)
