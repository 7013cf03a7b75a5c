# A team that tries each version of the shared judge on a few conversations first.
terraform {
  required_providers {
    evalform = { source = "terraform.local/evalform/evalform" }
  }
  backend "pg" {
    schema_name = "evalform_support"
  }
}

locals {
  # TF_WORKSPACE chooses the environment, and with it the state.
  # `tone` and `canary` are the versions of Tone that the two live evals run.
  environments = {
    staging    = { workspace = "Staging", tone = 1, canary = 1, paused = false }
    production = { workspace = "Production", tone = 1, canary = 1, paused = false }
  }
  environment = lookup(local.environments, terraform.workspace, merge(local.environments.staging, {
    workspace = "none: set TF_WORKSPACE to staging or production"
  }))
}

provider "evalform" {
  workspace = local.environment.workspace
}

data "evalform_scorer" "tone" {
  name = "Tone"
}

locals {
  selectors = [{ filter = "service.name = 'support' AND gen_ai.operation.name = 'chat'" }]
  # Never true, which would undo a pause made in Studio.
  enabled = local.environment.paused ? false : null
}

resource "evalform_live_eval" "support" {
  name      = "Support"
  enabled   = local.enabled
  selectors = local.selectors
  definitions = [{
    scorer       = data.evalform_scorer.tone.ref
    hold_version = local.environment.tone
  }]
}

# It judges spans that Support judges too, so that `evalform status --compare` can set the two side by side.
resource "evalform_live_eval" "canary" {
  name      = "Support canary"
  enabled   = local.enabled
  selectors = local.selectors
  allow     = ["double-scoring"]
  definitions = [{
    scorer       = data.evalform_scorer.tone.ref
    hold_version = local.environment.canary
    sampling     = { type = "probabilistic", percentage = 5 }
  }]
}
