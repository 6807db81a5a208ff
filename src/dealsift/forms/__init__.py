"""Finding search forms, filling them in, and choosing what to ask them."""

from dealsift.forms.choice.chooser import QueryChooser
from dealsift.forms.choice.ledger import Hit
from dealsift.forms.choice.words import site_text
from dealsift.forms.form import Form, read_forms
from dealsift.forms.rejection import Rejection
from dealsift.forms.request import FormRequest, Query

__all__ = ["Form", "FormRequest", "Hit", "Query", "QueryChooser", "Rejection", "read_forms", "site_text"]
