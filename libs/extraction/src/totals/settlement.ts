import { type Feature, scoreOf } from '../fields/choice.js';
import type { Option } from './options.js';

/** What has been paid of a gross total, and what is left. */
export interface Settlement {
  paid?: Option;
  due?: Option;
  withheld?: Option;
  addsUp: boolean;
  /** What was handed over, less the change, is another amount; or the whole total is asked for after a payment. */
  isContradicted?: boolean;
  /** No sum confirms what is left to pay, and its label may mean something else. */
  isUnsure?: boolean;
  features: Feature[];
  proofs: number;
}

export const WEIGHTS = { sum: 1.1, dueIsGross: 0.3, conflict: -0.5, change: 1.5, tendered: 0.7, rounded: 0.9 };
export const NONE: Settlement = { addsUp: false, features: [], proofs: 0 };

export const bestOf = (settlements: Settlement[]): Settlement =>
  settlements.reduce((a, b) => (scoreOf(b.features) > scoreOf(a.features) ? b : a), NONE);
