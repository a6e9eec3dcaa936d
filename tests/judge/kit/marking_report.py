"""behave's JSON report, with the message of every exception. Its own has only those of failed assertions."""

from behave.formatter.json import JSONFormatter
from behave.model import Step


class Report(JSONFormatter):
    def result(self, step: Step) -> None:
        super().result(step)
        reported = [one for one in self.current_feature_element["steps"] if "result" in one]
        reported[-1]["result"]["error_message"] = step.error_message
