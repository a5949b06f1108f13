from pathlib import Path

from argframe.evaluation.judge.records import JudgedWithSetting
from argframe.evaluation.statistics import Resampler
from argframe.records import read_records
from argframe.report.conclusion_tables import ALL_FRAMES, build_setting_rows
from argframe.report.rows import SettingScore, write_rows


def main(
    steering_metrics: Path, novelty_metrics: Path, steering: Path, curve: Path, resamples: int, seed: int
) -> None:
    resampler = Resampler(resamples, seed)
    frame_rows = list(read_records(steering_metrics, JudgedWithSetting))
    pooled_rows = [row.model_copy(update={"setting": ALL_FRAMES}) for row in frame_rows]
    write_rows(steering, SettingScore, build_setting_rows(pooled_rows + frame_rows, resampler))
    write_rows(
        curve, SettingScore, build_setting_rows(read_records(novelty_metrics, JudgedWithSetting), resampler)
    )
