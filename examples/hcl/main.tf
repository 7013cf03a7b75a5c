# Three judges on the traffic of two support bots. examples/cdktf declares the same in TypeScript.
terraform {
  required_providers {
    evalform = { source = "terraform.local/evalform/evalform" }
  }
}

provider "evalform" {}

resource "evalform_scorer" "accuracy" {
  name            = "Refund accuracy"
  description     = "Does the refund advice agree with the policy?"
  model           = "mistral-medium-latest"
  prompt_template = file("${path.module}/prompts/refund-accuracy.j2")
  output_spec     = { type = "numeric", min = 1, max = 5 }
  params          = { temperature = 0, top_p = 1, random_seed = 7 }
}

resource "evalform_scorer" "tone" {
  name            = "Tone"
  model           = "mistral-small-latest"
  prompt_template = file("${path.module}/prompts/tone.j2")
  output_spec     = { type = "categorical", labels = ["friendly", "neutral", "rude"] }
}

resource "evalform_scorer" "personal_data" {
  name            = "Personal data leak"
  model           = "mistral-small-latest"
  prompt_template = file("${path.module}/prompts/personal-data.j2")
  output_spec     = { type = "boolean" }
}

resource "evalform_live_eval" "refunds" {
  name        = "Refund bot"
  description = "Accuracy and tone of refund conversations."
  selectors   = [{ filter = "service.name = 'refunds' AND gen_ai.operation.name = 'chat'" }]
  definitions = [
    {
      scorer   = evalform_scorer.accuracy.ref
      mapping  = { policy = "app.refund_policy", order_total = "app.order_total" }
      sampling = { type = "probabilistic", percentage = 20 }
    },
    {
      scorer = evalform_scorer.tone.ref
      # The same tenth of the users every time, so that their whole sessions are judged.
      sampling = { type = "attribute_hash", attribute = "user.id", percentage = 10 }
    },
  ]
}

resource "evalform_live_eval" "helpdesk" {
  name      = "Help desk"
  selectors = [{ filter = "service.name = 'helpdesk' AND gen_ai.operation.name = 'chat'" }]
  definitions = [
    {
      scorer   = evalform_scorer.tone.ref
      sampling = { type = "probabilistic", percentage = 5 }
    },
    {
      scorer  = evalform_scorer.personal_data.ref
      mapping = { answer = "output_messages" }
    },
  ]
}

# The name under which dashboards find the scores.
output "accuracy_results" {
  value = evalform_live_eval.refunds.pins[0].evaluation_name
}
