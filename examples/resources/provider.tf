terraform {
  required_providers {
    # From a registry, write its address instead, such as "NAMESPACE/evalform".
    evalform = { source = "terraform.local/evalform/evalform" }
  }
}

provider "evalform" {}
