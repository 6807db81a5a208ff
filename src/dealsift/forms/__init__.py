"""Finding search forms and filling them in. `choice.chooser` chooses what to ask them, and alone needs NumPy."""

from dealsift.forms.choice.words import site_text
from dealsift.forms.form import Form, read_forms
from dealsift.forms.rejection import Rejection
from dealsift.forms.request import FormRequest, Query

__all__ = ["Form", "FormRequest", "Query", "Rejection", "read_forms", "site_text"]
