"""The training loop of both networks."""
import random
import time
import zlib

import numpy as np
import torch

MATRIX_RATE, OTHER_RATE = 4e-3, 2e-3


class Muon(torch.optim.Optimizer):
    """Momentum whose update is orthogonalised (Jordan et al., 2024). It needs far fewer steps than Adam, and steps are what a CPU lacks."""

    def __init__(self, parameters):
        super().__init__(parameters, {'lr': MATRIX_RATE})

    @torch.no_grad()
    def step(self):
        rate = self.param_groups[0]['lr']
        for weight in self.param_groups[0]['params']:
            momentum = self.state[weight].setdefault('momentum', torch.zeros_like(weight)).lerp_(weight.grad, 0.07)
            update = weight.grad.lerp(momentum, 0.93).permute(0, 2, 3, 1)
            matrix = update.flatten(1).bfloat16()
            matrix /= matrix.norm() + 1e-7
            for _ in range(4):
                square = matrix @ matrix.T
                matrix = torch.addmm(matrix, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
            weight.mul_(1 - rate * 0.05).add_(matrix.view(update.shape).permute(0, 3, 1, 2), alpha=-rate * 2)


def seed_all(checkpoint):
    """A run that goes on from a checkpoint takes its seed from it, so that it sees new samples."""
    seed = zlib.crc32(checkpoint.read_bytes()) if checkpoint.exists() else 0
    for seed_one in (random.seed, np.random.seed, torch.manual_seed):
        seed_one(seed)


def fit(model, next_loss, checkpoint, minutes, first=0.0, last=1.0):
    """The rate falls with the clock. `first` and `last` say which part of that fall this run covers, so that a run can go on from its checkpoint."""
    torch.set_num_threads(1)
    model.to(memory_format=torch.channels_last)
    matrices = [weight for name, weight in model.named_parameters() if weight.dim() == 4 and not name.startswith('classify')]
    others = [weight for weight in model.parameters() if all(weight is not matrix for matrix in matrices)]
    optimisers = [Muon(matrices), torch.optim.AdamW(others, OTHER_RATE, (0.9, 0.98), weight_decay=0.01, fused=True)]
    if checkpoint.exists():
        model.load_state_dict(torch.load(checkpoint))
    started, losses, step, progress = time.time(), [], 0, first
    while progress < last:
        step += 1
        progress = first + (last - first) * (time.time() - started) / (minutes * 60)
        for optimiser, rate in zip(optimisers, (MATRIX_RATE, OTHER_RATE)):
            optimiser.param_groups[0]['lr'] = rate * min(1, step / 60) * max(0.01, 1 - progress)
        loss = next_loss()
        model.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 2)
        for optimiser in optimisers:
            optimiser.step()
        losses.append(loss.item())
        if step % 250 == 0 or progress >= last:
            print(f'step {step}  schedule {progress:.3f}  loss {np.mean(losses):.4f}  cpu {time.process_time():.0f} s', flush=True)
            losses = []
            torch.save(model.state_dict(), checkpoint.with_suffix('.part'))
            checkpoint.with_suffix('.part').replace(checkpoint)
