"""Judge the extraction methods: against authors' keywords, and blind, by a reader."""

from citu.experiment.blind import Experiment, ExperimentSettings, Trial

__all__ = ["Experiment", "ExperimentSettings", "Trial"]
