/* Each ASK of BATCH is a parameter, and a statement that calls FUNCTION on it. */
#ifdef cl_khr_depth_images
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif

#define ASK(place, type, result, widened) , type image##place

kernel void ask(global int4 *answers BATCH)
{
#undef ASK
#define ASK(place, type, result, widened)                                                          \
    {                                                                                              \
        const result answer = FUNCTION(image##place);                                              \
        answers[place] = widened;                                                                  \
    }
    BATCH
}
