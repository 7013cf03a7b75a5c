# The judges that every team shares. docs/promote.md follows a change to one of them.
terraform {
  required_providers {
    evalform = { source = "terraform.local/evalform/evalform" }
  }
  backend "pg" {
    schema_name = "evalform_central"
  }
}

locals {
  # TF_WORKSPACE chooses the environment, and with it the state.
  environments = {
    staging    = { workspace = "Staging" }
    production = { workspace = "Production" }
  }
  environment = lookup(local.environments, terraform.workspace, merge(local.environments.staging, {
    workspace = "none: set TF_WORKSPACE to staging or production"
  }))
}

provider "evalform" {
  workspace = local.environment.workspace
}

resource "evalform_scorer" "tone" {
  name            = "Tone"
  model           = "mistral-small-latest"
  prompt_template = file("${path.module}/prompts/tone.j2")
  output_spec     = { type = "boolean" }
}
