terraform {
  required_providers {
    evalform = { source = "terraform.local/evalform/evalform" }
  }
}

provider "evalform" {}
