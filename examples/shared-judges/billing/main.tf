# A team that takes a version of the shared judge once its own cases pass.
terraform {
  required_providers {
    evalform = { source = "terraform.local/evalform/evalform" }
  }
  backend "pg" {
    schema_name = "evalform_billing"
  }
}

locals {
  # TF_WORKSPACE chooses the environment, and with it the state.
  # `tone` is the version of Tone that runs.
  environments = {
    staging    = { workspace = "Staging", tone = 1 }
    production = { workspace = "Production", tone = 1 }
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

resource "evalform_live_eval" "billing" {
  name      = "Billing"
  selectors = [{ filter = "service.name = 'billing' AND gen_ai.operation.name = 'chat'" }]
  definitions = [{
    scorer       = data.evalform_scorer.tone.ref
    hold_version = local.environment.tone
  }]
}
