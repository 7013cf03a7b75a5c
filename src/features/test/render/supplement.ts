// A test report as a part of a plan.
import type { Supplement } from "../../plan/report";
import { testsFail, type TestReport } from "../result";
import { testsJson } from "./json";
import { testHeadlines, testSections } from "./markdown";
import { errorParagraphs, testParagraphs } from "./text";

export function supplementOf(report: TestReport): Supplement {
  return {
    failed: testsFail(report),
    paragraphs: (colors) => [...testParagraphs(report, colors), ...errorParagraphs(report, colors)],
    headlines: () => testHeadlines(report),
    sections: () => testSections(report),
    json: () => ({ tests: testsJson(report) }),
  };
}
