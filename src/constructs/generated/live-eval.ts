// Made by `npm run generate:bindings`. Do not edit.
// generated from terraform resource schema

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

// Configuration

export interface LiveEvalConfig extends cdktf.TerraformMetaArguments {
  /**
  * Codes of checks whose findings are accepted knowingly.
  */
  readonly allow?: string[];
  /**
  * The attached scorers.
  */
  readonly definitions: LiveEvalDefinitions[] | cdktf.IResolvable;
  /**
  * What the live eval is for.
  */
  readonly description?: string;
  /**
  * Left out: created enabled, and a pause made in Studio is left alone. Removing `false` resumes.
  */
  readonly enabled?: boolean | cdktf.IResolvable;
  /**
  * Unique in the workspace.
  */
  readonly name: string;
  /**
  * A span is selected if any one of these matches.
  */
  readonly selectors: LiveEvalSelectors[] | cdktf.IResolvable;
}
export interface LiveEvalDefinitionsSampling {
  /**
  * The attribute to hash. Spans without it are never judged.
  */
  readonly attribute?: string;
  /**
  * The share, in percent.
  */
  readonly percentage: number;
  /**
  * `probabilistic`, or `attribute_hash` for a stable cohort.
  */
  readonly type: string;
}

export function liveEvalDefinitionsSamplingToTerraform(struct?: LiveEvalDefinitionsSampling | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    attribute: cdktf.stringToTerraform(struct!.attribute),
    percentage: cdktf.numberToTerraform(struct!.percentage),
    type: cdktf.stringToTerraform(struct!.type),
  }
}


export function liveEvalDefinitionsSamplingToHclTerraform(struct?: LiveEvalDefinitionsSampling | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    attribute: {
      value: cdktf.stringToHclTerraform(struct!.attribute),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    percentage: {
      value: cdktf.numberToHclTerraform(struct!.percentage),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    type: {
      value: cdktf.stringToHclTerraform(struct!.type),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class LiveEvalDefinitionsSamplingOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): LiveEvalDefinitionsSampling | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._attribute !== undefined) {
      hasAnyValues = true;
      internalValueResult.attribute = this._attribute;
    }
    if (this._percentage !== undefined) {
      hasAnyValues = true;
      internalValueResult.percentage = this._percentage;
    }
    if (this._type !== undefined) {
      hasAnyValues = true;
      internalValueResult.type = this._type;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: LiveEvalDefinitionsSampling | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._attribute = undefined;
      this._percentage = undefined;
      this._type = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._attribute = value.attribute;
      this._percentage = value.percentage;
      this._type = value.type;
    }
  }

  // attribute - computed: false, optional: true, required: false
  private _attribute?: string; 
  public get attribute() {
    return this.getStringAttribute('attribute');
  }
  public set attribute(value: string) {
    this._attribute = value;
  }
  public resetAttribute() {
    this._attribute = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get attributeInput() {
    return this._attribute;
  }

  // percentage - computed: false, optional: false, required: true
  private _percentage?: number; 
  public get percentage() {
    return this.getNumberAttribute('percentage');
  }
  public set percentage(value: number) {
    this._percentage = value;
  }
  // Temporarily expose input value. Use with caution.
  public get percentageInput() {
    return this._percentage;
  }

  // type - computed: false, optional: false, required: true
  private _type?: string; 
  public get type() {
    return this.getStringAttribute('type');
  }
  public set type(value: string) {
    this._type = value;
  }
  // Temporarily expose input value. Use with caution.
  public get typeInput() {
    return this._type;
  }
}
export interface LiveEvalDefinitionsScorer {
}

export function liveEvalDefinitionsScorerToTerraform(struct?: LiveEvalDefinitionsScorer | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}


export function liveEvalDefinitionsScorerToHclTerraform(struct?: LiveEvalDefinitionsScorer | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class LiveEvalDefinitionsScorerOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): LiveEvalDefinitionsScorer | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: LiveEvalDefinitionsScorer | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
    }
  }

  // config_hash - computed: false, optional: false, required: false
  public get configHash() {
    return this.getStringAttribute('config_hash');
  }

  // name - computed: false, optional: false, required: false
  public get name() {
    return this.getStringAttribute('name');
  }

  // output - computed: false, optional: false, required: false
  public get output() {
    return this.getStringAttribute('output');
  }

  // reads_conversation - computed: false, optional: false, required: false
  public get readsConversation() {
    return this.getBooleanAttribute('reads_conversation');
  }

  // slug - computed: false, optional: false, required: false
  public get slug() {
    return this.getStringAttribute('slug');
  }

  // variables - computed: false, optional: false, required: false
  public get variables() {
    return this.getStringMapAttribute('variables');
  }

  // version - computed: false, optional: false, required: false
  public get version() {
    return this.getNumberAttribute('version');
  }
}
export interface LiveEvalDefinitions {
  /**
  * Stay on this version while the scorer moves on. It must be the running or the latest one.
  */
  readonly holdVersion?: number;
  /**
  * Variable to source: `transcript`, `input_messages`, `output_messages` or an attribute.
  */
  readonly mapping?: { [key: string]: string };
  /**
  * The share of the selected spans that this scorer judges. Left out, all of them.
  */
  readonly sampling?: LiveEvalDefinitionsSampling;
  /**
  * The `ref` of a scorer resource or data source.
  */
  readonly scorer: LiveEvalDefinitionsScorer;
}

export function liveEvalDefinitionsToTerraform(struct?: LiveEvalDefinitions | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    hold_version: cdktf.numberToTerraform(struct!.holdVersion),
    mapping: cdktf.hashMapper(cdktf.stringToTerraform)(struct!.mapping),
    sampling: liveEvalDefinitionsSamplingToTerraform(struct!.sampling),
    scorer: liveEvalDefinitionsScorerToTerraform(struct!.scorer),
  }
}


export function liveEvalDefinitionsToHclTerraform(struct?: LiveEvalDefinitions | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    hold_version: {
      value: cdktf.numberToHclTerraform(struct!.holdVersion),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    mapping: {
      value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(struct!.mapping),
      isBlock: false,
      type: "map",
      storageClassType: "stringMap",
    },
    sampling: {
      value: liveEvalDefinitionsSamplingToHclTerraform(struct!.sampling),
      isBlock: true,
      type: "struct",
      storageClassType: "LiveEvalDefinitionsSampling",
    },
    scorer: {
      value: liveEvalDefinitionsScorerToHclTerraform(struct!.scorer),
      isBlock: true,
      type: "struct",
      storageClassType: "LiveEvalDefinitionsScorer",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class LiveEvalDefinitionsOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param complexObjectIndex the index of this item in the list
  * @param complexObjectIsFromSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string, complexObjectIndex: number, complexObjectIsFromSet: boolean) {
    super(terraformResource, terraformAttribute, complexObjectIsFromSet, complexObjectIndex);
  }

  public get internalValue(): LiveEvalDefinitions | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._holdVersion !== undefined) {
      hasAnyValues = true;
      internalValueResult.holdVersion = this._holdVersion;
    }
    if (this._mapping !== undefined) {
      hasAnyValues = true;
      internalValueResult.mapping = this._mapping;
    }
    if (this._sampling?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.sampling = this._sampling?.internalValue;
    }
    if (this._scorer?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.scorer = this._scorer?.internalValue;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: LiveEvalDefinitions | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._holdVersion = undefined;
      this._mapping = undefined;
      this._sampling.internalValue = undefined;
      this._scorer.internalValue = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._holdVersion = value.holdVersion;
      this._mapping = value.mapping;
      this._sampling.internalValue = value.sampling;
      this._scorer.internalValue = value.scorer;
    }
  }

  // hold_version - computed: false, optional: true, required: false
  private _holdVersion?: number; 
  public get holdVersion() {
    return this.getNumberAttribute('hold_version');
  }
  public set holdVersion(value: number) {
    this._holdVersion = value;
  }
  public resetHoldVersion() {
    this._holdVersion = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get holdVersionInput() {
    return this._holdVersion;
  }

  // mapping - computed: false, optional: true, required: false
  private _mapping?: { [key: string]: string }; 
  public get mapping() {
    return this.getStringMapAttribute('mapping');
  }
  public set mapping(value: { [key: string]: string }) {
    this._mapping = value;
  }
  public resetMapping() {
    this._mapping = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get mappingInput() {
    return this._mapping;
  }

  // sampling - computed: false, optional: true, required: false
  private _sampling = new LiveEvalDefinitionsSamplingOutputReference(this, "sampling");
  public get sampling() {
    return this._sampling;
  }
  public putSampling(value: LiveEvalDefinitionsSampling) {
    this._sampling.internalValue = value;
  }
  public resetSampling() {
    this._sampling.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get samplingInput() {
    return this._sampling.internalValue;
  }

  // scorer - computed: false, optional: false, required: true
  private _scorer = new LiveEvalDefinitionsScorerOutputReference(this, "scorer");
  public get scorer() {
    return this._scorer;
  }
  public putScorer(value: LiveEvalDefinitionsScorer) {
    this._scorer.internalValue = value;
  }
  // Temporarily expose input value. Use with caution.
  public get scorerInput() {
    return this._scorer.internalValue;
  }
}

export class LiveEvalDefinitionsList extends cdktf.ComplexList {
  public internalValue? : LiveEvalDefinitions[] | cdktf.IResolvable

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param wrapsSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  constructor(protected terraformResource: cdktf.IInterpolatingParent, protected terraformAttribute: string, protected wrapsSet: boolean) {
    super(terraformResource, terraformAttribute, wrapsSet)
  }

  /**
  * @param index the index of the item to return
  */
  public get(index: number): LiveEvalDefinitionsOutputReference {
    return new LiveEvalDefinitionsOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface LiveEvalPins {
}

export function liveEvalPinsToTerraform(struct?: LiveEvalPins): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}


export function liveEvalPinsToHclTerraform(struct?: LiveEvalPins): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class LiveEvalPinsOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param complexObjectIndex the index of this item in the list
  * @param complexObjectIsFromSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string, complexObjectIndex: number, complexObjectIsFromSet: boolean) {
    super(terraformResource, terraformAttribute, complexObjectIsFromSet, complexObjectIndex);
  }

  public get internalValue(): LiveEvalPins | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: LiveEvalPins | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
    }
  }

  // config_hash - computed: true, optional: false, required: false
  public get configHash() {
    return this.getStringAttribute('config_hash');
  }

  // evaluation_name - computed: true, optional: false, required: false
  public get evaluationName() {
    return this.getStringAttribute('evaluation_name');
  }

  // scorer_slug - computed: true, optional: false, required: false
  public get scorerSlug() {
    return this.getStringAttribute('scorer_slug');
  }

  // scorer_version - computed: true, optional: false, required: false
  public get scorerVersion() {
    return this.getNumberAttribute('scorer_version');
  }
}

export class LiveEvalPinsList extends cdktf.ComplexList {

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param wrapsSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  constructor(protected terraformResource: cdktf.IInterpolatingParent, protected terraformAttribute: string, protected wrapsSet: boolean) {
    super(terraformResource, terraformAttribute, wrapsSet)
  }

  /**
  * @param index the index of the item to return
  */
  public get(index: number): LiveEvalPinsOutputReference {
    return new LiveEvalPinsOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface LiveEvalSelectors {
  /**
  * A condition on raw span attributes. Left out, it matches every span.
  */
  readonly filter?: string;
  /**
  * `span`, which is the default and the only kind.
  */
  readonly sourceKind?: string;
}

export function liveEvalSelectorsToTerraform(struct?: LiveEvalSelectors | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    filter: cdktf.stringToTerraform(struct!.filter),
    source_kind: cdktf.stringToTerraform(struct!.sourceKind),
  }
}


export function liveEvalSelectorsToHclTerraform(struct?: LiveEvalSelectors | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    filter: {
      value: cdktf.stringToHclTerraform(struct!.filter),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    source_kind: {
      value: cdktf.stringToHclTerraform(struct!.sourceKind),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class LiveEvalSelectorsOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param complexObjectIndex the index of this item in the list
  * @param complexObjectIsFromSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string, complexObjectIndex: number, complexObjectIsFromSet: boolean) {
    super(terraformResource, terraformAttribute, complexObjectIsFromSet, complexObjectIndex);
  }

  public get internalValue(): LiveEvalSelectors | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._filter !== undefined) {
      hasAnyValues = true;
      internalValueResult.filter = this._filter;
    }
    if (this._sourceKind !== undefined) {
      hasAnyValues = true;
      internalValueResult.sourceKind = this._sourceKind;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: LiveEvalSelectors | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._filter = undefined;
      this._sourceKind = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._filter = value.filter;
      this._sourceKind = value.sourceKind;
    }
  }

  // filter - computed: false, optional: true, required: false
  private _filter?: string; 
  public get filter() {
    return this.getStringAttribute('filter');
  }
  public set filter(value: string) {
    this._filter = value;
  }
  public resetFilter() {
    this._filter = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get filterInput() {
    return this._filter;
  }

  // source_kind - computed: true, optional: true, required: false
  private _sourceKind?: string; 
  public get sourceKind() {
    return this.getStringAttribute('source_kind');
  }
  public set sourceKind(value: string) {
    this._sourceKind = value;
  }
  public resetSourceKind() {
    this._sourceKind = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get sourceKindInput() {
    return this._sourceKind;
  }
}

export class LiveEvalSelectorsList extends cdktf.ComplexList {
  public internalValue? : LiveEvalSelectors[] | cdktf.IResolvable

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param wrapsSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  constructor(protected terraformResource: cdktf.IInterpolatingParent, protected terraformAttribute: string, protected wrapsSet: boolean) {
    super(terraformResource, terraformAttribute, wrapsSet)
  }

  /**
  * @param index the index of the item to return
  */
  public get(index: number): LiveEvalSelectorsOutputReference {
    return new LiveEvalSelectorsOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}

/**
*/
export class LiveEval extends cdktf.TerraformResource {

  // =================
  // STATIC PROPERTIES
  // =================
  public static readonly tfResourceType = "evalform_live_eval";

  // ==============
  // STATIC Methods
  // ==============
  /**
  * Generates CDKTF code for importing a LiveEval resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the LiveEval to import
  * @param provider? Optional instance of the provider where the LiveEval to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "evalform_live_eval", importId: importFromId, provider });
      }

  // ===========
  // INITIALIZER
  // ===========

  /**
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options LiveEvalConfig
  */
  public constructor(scope: Construct, id: string, config: LiveEvalConfig) {
    super(scope, id, {
      terraformResourceType: 'evalform_live_eval',
      terraformGeneratorMetadata: {
        providerName: 'evalform',
        providerVersion: '0.2.0',
        providerVersionConstraint: '0.2.0'
      },
      provider: config.provider,
      dependsOn: config.dependsOn,
      count: config.count,
      lifecycle: config.lifecycle,
      provisioners: config.provisioners,
      connection: config.connection,
      forEach: config.forEach
    });
    this._allow = config.allow;
    this._definitions.internalValue = config.definitions;
    this._description = config.description;
    this._enabled = config.enabled;
    this._name = config.name;
    this._selectors.internalValue = config.selectors;
  }

  // ==========
  // ATTRIBUTES
  // ==========

  // allow - computed: false, optional: true, required: false
  private _allow?: string[]; 
  public get allow() {
    return this.getListAttribute('allow');
  }
  public set allow(value: string[]) {
    this._allow = value;
  }
  public resetAllow() {
    this._allow = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get allowInput() {
    return this._allow;
  }

  // definitions - computed: false, optional: false, required: true
  private _definitions = new LiveEvalDefinitionsList(this, "definitions", false);
  public get definitions() {
    return this._definitions;
  }
  public putDefinitions(value: LiveEvalDefinitions[] | cdktf.IResolvable) {
    this._definitions.internalValue = value;
  }
  // Temporarily expose input value. Use with caution.
  public get definitionsInput() {
    return this._definitions.internalValue;
  }

  // description - computed: false, optional: true, required: false
  private _description?: string; 
  public get description() {
    return this.getStringAttribute('description');
  }
  public set description(value: string) {
    this._description = value;
  }
  public resetDescription() {
    this._description = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get descriptionInput() {
    return this._description;
  }

  // enabled - computed: false, optional: true, required: false
  private _enabled?: boolean | cdktf.IResolvable; 
  public get enabled() {
    return this.getBooleanAttribute('enabled');
  }
  public set enabled(value: boolean | cdktf.IResolvable) {
    this._enabled = value;
  }
  public resetEnabled() {
    this._enabled = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get enabledInput() {
    return this._enabled;
  }

  // id - computed: true, optional: false, required: false
  public get id() {
    return this.getStringAttribute('id');
  }

  // name - computed: false, optional: false, required: true
  private _name?: string; 
  public get name() {
    return this.getStringAttribute('name');
  }
  public set name(value: string) {
    this._name = value;
  }
  // Temporarily expose input value. Use with caution.
  public get nameInput() {
    return this._name;
  }

  // pins - computed: true, optional: false, required: false
  private _pins = new LiveEvalPinsList(this, "pins", false);
  public get pins() {
    return this._pins;
  }

  // running - computed: true, optional: false, required: false
  public get running() {
    return this.getBooleanAttribute('running');
  }

  // selectors - computed: false, optional: false, required: true
  private _selectors = new LiveEvalSelectorsList(this, "selectors", false);
  public get selectors() {
    return this._selectors;
  }
  public putSelectors(value: LiveEvalSelectors[] | cdktf.IResolvable) {
    this._selectors.internalValue = value;
  }
  // Temporarily expose input value. Use with caution.
  public get selectorsInput() {
    return this._selectors.internalValue;
  }

  // slug - computed: true, optional: false, required: false
  public get slug() {
    return this.getStringAttribute('slug');
  }

  // switched_off - computed: true, optional: false, required: false
  public get switchedOff() {
    return this.getListAttribute('switched_off');
  }

  // unmanaged - computed: true, optional: false, required: false
  public get unmanaged() {
    return this.getListAttribute('unmanaged');
  }

  // workspace_id - computed: true, optional: false, required: false
  public get workspaceId() {
    return this.getStringAttribute('workspace_id');
  }

  // =========
  // SYNTHESIS
  // =========

  protected synthesizeAttributes(): { [name: string]: any } {
    return {
      allow: cdktf.listMapper(cdktf.stringToTerraform, false)(this._allow),
      definitions: cdktf.listMapper(liveEvalDefinitionsToTerraform, false)(this._definitions.internalValue),
      description: cdktf.stringToTerraform(this._description),
      enabled: cdktf.booleanToTerraform(this._enabled),
      name: cdktf.stringToTerraform(this._name),
      selectors: cdktf.listMapper(liveEvalSelectorsToTerraform, false)(this._selectors.internalValue),
    };
  }

  protected synthesizeHclAttributes(): { [name: string]: any } {
    const attrs = {
      allow: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._allow),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
      },
      definitions: {
        value: cdktf.listMapperHcl(liveEvalDefinitionsToHclTerraform, false)(this._definitions.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "LiveEvalDefinitionsList",
      },
      description: {
        value: cdktf.stringToHclTerraform(this._description),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      enabled: {
        value: cdktf.booleanToHclTerraform(this._enabled),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      name: {
        value: cdktf.stringToHclTerraform(this._name),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      selectors: {
        value: cdktf.listMapperHcl(liveEvalSelectorsToHclTerraform, false)(this._selectors.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "LiveEvalSelectorsList",
      },
    };

    // remove undefined attributes
    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
