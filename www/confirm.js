// The small window that puts a question while no side panel is in front of the user.

import { attendQuestions } from './oversight/question.js';
import { followAppearance } from './shared/appearance.js';

followAppearance();
attendQuestions({ isPanel: false, onNone: () => window.close() });
