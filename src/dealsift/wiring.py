"""Builds the pipeline that the settings describe."""

from functools import lru_cache

from dealsift.pipeline import Pipeline
from dealsift.settings import Settings
from dealsift_classifier.service import BayesClassifier
from dealsift_extractor.service import RuleExtractor
from dealsift_segmenter.service import PatternSegmenter


@lru_cache(maxsize=4)
def build_pipeline(settings: Settings) -> Pipeline:
    classifier = BayesClassifier()
    return Pipeline(classifier, PatternSegmenter(classifier), RuleExtractor())
